/** Parquet files as tables: footers, pruning, fetching the wanted byte ranges ahead, and morsels. */
@NullMarked
package dev.sluice.parquet.read;

import org.jspecify.annotations.NullMarked;
