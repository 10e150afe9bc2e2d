/** Scalar functions, casts and aggregates: what each means, and the loops that apply it to vectors. */
@NullMarked
package dev.sluice.function;

import org.jspecify.annotations.NullMarked;
