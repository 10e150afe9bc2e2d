/** Tables that last for a session, held as row groups that the memory pool may move to disk. */
@NullMarked
package dev.sluice.table;

import org.jspecify.annotations.NullMarked;
