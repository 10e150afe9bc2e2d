/** What CHECKPOINT does: it moves rows into fewer files, expires snapshots, and removes the files that nothing needs. */
@NullMarked
package dev.sluice.ducklake.upkeep;

import org.jspecify.annotations.NullMarked;
