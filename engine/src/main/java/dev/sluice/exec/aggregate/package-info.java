/** GROUP BY and DISTINCT: each worker aggregates by itself, and hash partitions of the results are merged. */
@NullMarked
package dev.sluice.exec.aggregate;

import org.jspecify.annotations.NullMarked;
