/** Joins stores, datasets, formats and publishing into the engine's connector. */
@NullMarked
package dev.sluice.connector;

import org.jspecify.annotations.NullMarked;
