package dev.sluice.cli;

import dev.sluice.error.SluiceException;
import dev.sluice.job.EngineModule;
import dev.sluice.job.Job;
import dev.sluice.job.OtherEngine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code run} that choose what computes the COPYs. */
final class EngineOptions {
    @Option(
            names = "--engine",
            paramLabel = "sluice|spark",
            description = "What computes each COPY (SLUICE_ENGINE). Spark needs an optional module. Default: sluice.")
    private @Nullable String engine;

    @Option(
            names = "--spark-submit",
            paramLabel = "PROGRAM",
            description = "Starts Spark (SLUICE_SPARK_SUBMIT). Default: spark-submit in SPARK_HOME, else on the PATH.")
    private @Nullable String sparkSubmit;

    @Option(
            names = "--spark-arg",
            paramLabel = "ARGUMENT",
            description = "Goes to spark-submit, as in --spark-arg=--master=yarn. May be repeated.")
    private List<String> sparkArguments = new ArrayList<>();

    Job applyTo(Job job) {
        String name = Variables.text(engine, "--engine").orElse("sluice");
        if (name.equals("spark")) {
            String program = Variables.text(sparkSubmit, "--spark-submit").orElse(null);
            return job.on(OtherEngine.find(name, new EngineModule.Launch(program, sparkArguments, System.getenv())));
        }
        if (!name.equals("sluice")) {
            throw SluiceException.usage("--engine takes sluice or spark, not '" + name + "'");
        }
        if (sparkSubmit != null || !sparkArguments.isEmpty()) {
            throw SluiceException.usage("--spark-submit and --spark-arg go only with --engine spark");
        }
        return job;
    }
}
