/** Which files make up a dataset now: globs, hive paths and the head. */
@NullMarked
package dev.sluice.dataset;

import org.jspecify.annotations.NullMarked;
