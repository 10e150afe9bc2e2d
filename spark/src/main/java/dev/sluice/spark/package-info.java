/** The module behind {@code --engine spark}: pinned inputs go to Spark, and its files come back into a COPY's target. */
@NullMarked
package dev.sluice.spark;

import org.jspecify.annotations.NullMarked;
