/** The engine's entry point: {@link dev.sluice.Session}. */
@NullMarked
package dev.sluice;

import org.jspecify.annotations.NullMarked;
