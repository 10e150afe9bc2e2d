/** Runs single statements: takes each through binding, optimizing and execution, or changes the session. */
@NullMarked
package dev.sluice.statement;

import org.jspecify.annotations.NullMarked;
