/** Guesses how many rows a plan gives, for the choices that only affect speed. */
@NullMarked
package dev.sluice.estimate;

import org.jspecify.annotations.NullMarked;
