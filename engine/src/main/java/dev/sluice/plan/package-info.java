/** Bound queries: trees of relational nodes over typed expressions. The optimizer rewrites them and {@code exec} runs them. */
@NullMarked
package dev.sluice.plan;

import org.jspecify.annotations.NullMarked;
