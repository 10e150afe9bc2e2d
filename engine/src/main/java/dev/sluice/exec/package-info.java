/** Turns a plan into pipelines and runs them. */
@NullMarked
package dev.sluice.exec;

import org.jspecify.annotations.NullMarked;
