/** Writes a lake's data files and delete files, which nobody sees until a commit lists them. */
@NullMarked
package dev.sluice.ducklake.write;

import org.jspecify.annotations.NullMarked;
