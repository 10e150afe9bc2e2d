/** Window functions over sorted rows, and keeping the first rows of each partition. */
@NullMarked
package dev.sluice.exec.window;

import org.jspecify.annotations.NullMarked;
