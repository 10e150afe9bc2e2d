/** A job's life: its limits, its statements in order, and then promotion or cleanup. */
@NullMarked
package dev.sluice.job;

import org.jspecify.annotations.NullMarked;
