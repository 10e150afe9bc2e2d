/** The errors that users can cause. Any other exception is a bug of ours. */
@NullMarked
package dev.sluice.error;

import org.jspecify.annotations.NullMarked;
