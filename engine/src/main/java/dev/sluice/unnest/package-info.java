/** Replaces correlated subqueries by ordinary joins. */
@NullMarked
package dev.sluice.unnest;

import org.jspecify.annotations.NullMarked;
