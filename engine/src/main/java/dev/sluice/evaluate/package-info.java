/** Expressions applied to batches, to partition values and to statistics. */
@NullMarked
package dev.sluice.evaluate;

import org.jspecify.annotations.NullMarked;
