/** Arithmetic and the functions of numbers. */
@NullMarked
package dev.sluice.function.number;

import org.jspecify.annotations.NullMarked;
