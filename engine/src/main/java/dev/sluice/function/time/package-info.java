/** Dates, times and intervals: their arithmetic, parts, text forms and casts. The time zone is UTC. */
@NullMarked
package dev.sluice.function.time;

import org.jspecify.annotations.NullMarked;
