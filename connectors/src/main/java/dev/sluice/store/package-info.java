/** Local folders and S3 behind one interface. */
@NullMarked
package dev.sluice.store;

import org.jspecify.annotations.NullMarked;
