/** The command line: options, exit codes and signals. */
@NullMarked
package dev.sluice.cli;

import org.jspecify.annotations.NullMarked;
