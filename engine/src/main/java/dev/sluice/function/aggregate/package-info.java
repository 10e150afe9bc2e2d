/** Aggregates: how each adds rows to a state, merges states and gives a result. */
@NullMarked
package dev.sluice.function.aggregate;

import org.jspecify.annotations.NullMarked;
