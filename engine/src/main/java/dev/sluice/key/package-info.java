/** Numbering distinct keys, which is the heart of joins, aggregates, DISTINCT and partitioned writes. */
@NullMarked
package dev.sluice.key;

import org.jspecify.annotations.NullMarked;
