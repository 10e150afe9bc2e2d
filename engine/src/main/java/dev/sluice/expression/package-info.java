/** Builds, folds and prints typed expressions, for the binder and the optimizer alike. */
@NullMarked
package dev.sluice.expression;

import org.jspecify.annotations.NullMarked;
