/** Stages a job's output, and promotes it once the job has succeeded. */
@NullMarked
package dev.sluice.publish;

import org.jspecify.annotations.NullMarked;
