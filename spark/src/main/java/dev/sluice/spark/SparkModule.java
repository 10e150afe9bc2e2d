package dev.sluice.spark;

import dev.sluice.job.EngineModule;

/** What {@code --engine spark} finds. */
public final class SparkModule implements EngineModule {
    @Override
    public String name() {
        return "spark";
    }

    @Override
    public Engine open(Launch launch, int copies) {
        return new SparkEngine(launch, copies);
    }
}
