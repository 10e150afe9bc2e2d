/** Reads a lake's rows: data files without their deleted rows, and then the rows in the catalog. */
@NullMarked
package dev.sluice.ducklake.read;

import org.jspecify.annotations.NullMarked;
