package dev.sluice.exec;

import dev.sluice.exec.pipeline.Pipeline;
import dev.sluice.spi.Scan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pipeline in its place in a query, with the scan that feeds it, if any, and what can be freed once it has run. */
record Stage(Pipeline pipeline, @Nullable Scan scan, List<Runnable> releases) {}
