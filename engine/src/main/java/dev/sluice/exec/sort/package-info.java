/** Sorting: keys as words, a radix sort of buffered rows, and sorted runs that workers merge by key range. */
@NullMarked
package dev.sluice.exec.sort;

import org.jspecify.annotations.NullMarked;
