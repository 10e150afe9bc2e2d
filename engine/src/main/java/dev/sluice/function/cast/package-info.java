/** Casts between types, and the text forms of values. */
@NullMarked
package dev.sluice.function.cast;

import org.jspecify.annotations.NullMarked;
