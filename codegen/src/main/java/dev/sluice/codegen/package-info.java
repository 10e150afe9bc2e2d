/** Writes the loops around annotated function methods, and their registry, while the engine compiles. */
@NullMarked
package dev.sluice.codegen;

import org.jspecify.annotations.NullMarked;
