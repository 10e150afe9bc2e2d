/** Turns the pages of one column chunk into vectors. It knows neither files nor where bytes come from. */
@NullMarked
package dev.sluice.parquet.decode;

import org.jspecify.annotations.NullMarked;
