/** Pipelines push batches from a source through transforms into a sink, a morsel at a time on each worker. */
@NullMarked
package dev.sluice.exec.pipeline;

import org.jspecify.annotations.NullMarked;
