/** Starting the user's spark-submit, and talking to the driver through the staging area. */
@NullMarked
package dev.sluice.spark.submit;

import org.jspecify.annotations.NullMarked;
