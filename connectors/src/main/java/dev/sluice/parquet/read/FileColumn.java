package dev.sluice.parquet.read;

import dev.sluice.parquet.decode.ColumnFormat;
import org.jspecify.annotations.Nullable;

/**
 * A top-level column of one file.
 *
 * @param chunkIndex the place of its chunk in each row group
 * @param format null if it cannot be read
 * @param storedAs its type in words, for messages
 */
record FileColumn(String name, int chunkIndex, @Nullable ColumnFormat format, String storedAs) {}
