/** What function methods and their generated loops work with. */
@NullMarked
package dev.sluice.function.kernel;

import org.jspecify.annotations.NullMarked;
