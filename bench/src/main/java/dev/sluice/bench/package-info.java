/** Runs the benchmark jobs as whole processes on Sluice and its peers, and checks their outputs. */
@NullMarked
package dev.sluice.bench;

import org.jspecify.annotations.NullMarked;
