/** From syntax trees to plans: resolves names, opens tables, and spells out every cast. */
@NullMarked
package dev.sluice.bind;

import org.jspecify.annotations.NullMarked;
