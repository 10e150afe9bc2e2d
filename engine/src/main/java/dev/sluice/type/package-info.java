/** SQL types, how their values are laid out in memory, and single values. */
@NullMarked
package dev.sluice.type;

import org.jspecify.annotations.NullMarked;
