/** What a connector implements to give the engine tables to read and places to write. */
@NullMarked
package dev.sluice.spi;

import org.jspecify.annotations.NullMarked;
