/** Rows kept beyond their batch: columns on pooled pages, which hold offsets and never addresses. */
@NullMarked
package dev.sluice.rows;

import org.jspecify.annotations.NullMarked;
