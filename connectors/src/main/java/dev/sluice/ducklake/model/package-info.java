/** What a DuckLake catalog describes, as values. */
@NullMarked
package dev.sluice.ducklake.model;

import org.jspecify.annotations.NullMarked;
