/** The values that a job is run for, and how processes share them. */
@NullMarked
package dev.sluice.each;

import org.jspecify.annotations.NullMarked;
