/** Rewrites a plan into one that gives the same rows with less work. Each rule is one file. */
@NullMarked
package dev.sluice.optimize;

import org.jspecify.annotations.NullMarked;
