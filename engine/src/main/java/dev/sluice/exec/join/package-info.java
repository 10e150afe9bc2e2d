/** The hash join: one side is built into a table, and the other streams past it. */
@NullMarked
package dev.sluice.exec.join;

import org.jspecify.annotations.NullMarked;
