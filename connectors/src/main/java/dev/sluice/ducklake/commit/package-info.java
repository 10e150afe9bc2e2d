/** A transaction's changes to a lake, and the one catalog transaction that makes them a snapshot. */
@NullMarked
package dev.sluice.ducklake.commit;

import org.jspecify.annotations.NullMarked;
