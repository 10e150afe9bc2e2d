/** Encodes buffered rows as Parquet row groups and puts them together as files. */
@NullMarked
package dev.sluice.parquet.write;

import org.jspecify.annotations.NullMarked;
