/** Functions that take values of any type. */
@NullMarked
package dev.sluice.function.general;

import org.jspecify.annotations.NullMarked;
