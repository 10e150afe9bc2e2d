/** From SQL text to syntax trees. Nothing here knows a table, a type or a function. */
@NullMarked
package dev.sluice.sql;

import org.jspecify.annotations.NullMarked;
