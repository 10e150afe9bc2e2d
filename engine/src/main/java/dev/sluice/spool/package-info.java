/** Rows put aside in order, as compact blocks that move to disk when memory runs out. */
@NullMarked
package dev.sluice.spool;

import org.jspecify.annotations.NullMarked;
