/** The sink of a COPY: splits rows by partition, buffers them, and has workers encode them in runs. */
@NullMarked
package dev.sluice.exec.write;

import org.jspecify.annotations.NullMarked;
