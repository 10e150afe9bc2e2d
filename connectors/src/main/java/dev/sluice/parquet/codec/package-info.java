/** The compression of Parquet pages. */
@NullMarked
package dev.sluice.parquet.codec;

import org.jspecify.annotations.NullMarked;
