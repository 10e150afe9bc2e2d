/** Plans as Spark SQL of the same meaning. What is not known to have it is refused by name. */
@NullMarked
package dev.sluice.spark.translate;

import org.jspecify.annotations.NullMarked;
