/** The one budget that operators, read-ahead and uploads draw from, and arrays built on its pages. */
@NullMarked
package dev.sluice.memory;

import org.jspecify.annotations.NullMarked;
