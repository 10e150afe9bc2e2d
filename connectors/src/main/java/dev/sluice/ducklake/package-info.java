/** DuckLake tables: Parquet files on a store, with all metadata in SQLite or PostgreSQL. */
@NullMarked
package dev.sluice.ducklake;

import org.jspecify.annotations.NullMarked;
