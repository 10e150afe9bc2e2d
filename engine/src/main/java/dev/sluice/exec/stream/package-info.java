/** The operators that need no table of their own: scan, VALUES, filter, projection, LIMIT and a query's result. */
@NullMarked
package dev.sluice.exec.stream;

import org.jspecify.annotations.NullMarked;
