/** Columns of values in batches, which is all that operators pass to each other. */
@NullMarked
package dev.sluice.vector;

import org.jspecify.annotations.NullMarked;
