package dev.sluice.bench;

import static java.util.Objects.requireNonNull;

import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one job on one engine after another, and holds each output against DuckDB 2.0's. */
final class Contest {
    private final Job job;
    private final Path lake;
    private final Path work;
    private final Path sluice;
    private final Stopwatch stopwatch;
    private final @Nullable ServedLake served;
    private final Path output;
    private final Path expected;

    Contest(Job job, Path lake, Path work, Path sluice, Stopwatch stopwatch, @Nullable ServedLake served)
            throws IOException, InterruptedException {
        this.job = job;
        this.lake = lake;
        this.work = work;
        this.sluice = sluice;
        this.stopwatch = stopwatch;
        this.served = served;
        this.output = work.resolve("output");
        this.expected = work.resolve("expected");
        clearOutput(Engine.DUCKDB_LOCAL);
        if (execute(Engine.DUCKDB_LOCAL, 0, "expected") instanceof Outcome.Unfinished failure) {
            throw new IOException("DuckDB 2.0 gave no rows to compare " + job.name() + " with: " + failure.reason());
        }
        Folders.delete(expected);
        Files.move(output, expected);
    }

    /** The median of the runs, each to an empty destination. Sluice then runs once more, over its own output. */
    Result measure(Engine engine, int threads, int runs) throws IOException, InterruptedException {
        String name = threads == 0 ? engine.toString() : engine + "-" + threads;
        Outcome median = Outcome.median(runs, () -> {
            clearOutput(engine);
            return checked(engine, execute(engine, threads, name));
        });
        if (median instanceof Outcome.Finished
                && engine.isSluice()
                && checked(engine, execute(engine, threads, name + "-rerun")) instanceof Outcome.Unfinished rerun) {
            Outcome.Cause cause = rerun.cause() == Outcome.Cause.REFUSED ? Outcome.Cause.FAILED : rerun.cause();
            return new Result(job, engine, threads, new Outcome.Unfinished(cause, "on a rerun, " + rerun.reason()));
        }
        return new Result(job, engine, threads, median);
    }

    private Outcome execute(Engine engine, int threads, String name) throws IOException, InterruptedException {
        String log = job.name() + "-" + name;
        if (engine == Engine.DUCKDB_LOCAL) {
            return LocalDuckDb.measure(stopwatch, log, List.of(script(job.onLocalFiles(lake, output))));
        }
        List<String> command = command(engine, threads);
        if (engine.onS3) {
            served().link.takeTraffic();
        }
        Outcome outcome = stopwatch.run(log, command, engine.onS3 ? served().environment() : Map.of());
        if (!(outcome instanceof Outcome.Finished finished)) {
            return outcome;
        }
        return new Outcome.Finished(
                finished.seconds(),
                finished.peakBytes(),
                engine.onS3 ? served().link.takeTraffic() : null);
    }

    private List<String> command(Engine engine, int threads) throws IOException, InterruptedException {
        return switch (engine) {
            case SLUICE -> List.of(sluice.toString(), "run", job.file().toString());
            case SLUICE_LOCAL -> List.of(sluice.toString(), "run", script(job.onLocalFiles(lake, output)));
            case POLARS ->
                List.of(
                        Tools.find("polars").toString(),
                        Tools.BENCH.resolve("polars_jobs.py").toString(),
                        job.name());
            case DUCKDB -> served().duckDbCommand(threads, job.text(), work.resolve(job.name() + ".sql"));
            case SPARK -> SparkCommands.alone(threads, work);
            case SLUICE_SPARK -> SparkCommands.underSluice(sluice, job, threads);
            case DUCKDB_LOCAL -> throw new IllegalArgumentException("It times itself");
        };
    }

    private String script(String sql) throws IOException {
        return Files.writeString(work.resolve(job.name() + ".sql"), sql).toString();
    }

    private void clearOutput(Engine engine) throws IOException {
        Folders.delete(output);
        Files.createDirectories(output);
        if (engine.onS3) {
            served().minio.deleteAll(ServedLake.BUCKET, outputPrefix(engine));
        }
    }

    /** The outcome, unless the rows that the engine last wrote are wrong. */
    Outcome checked(Engine engine, Outcome outcome) {
        if (outcome instanceof Outcome.Unfinished) {
            return outcome;
        }
        if (engine.onS3) {
            Folders.delete(output);
            served().minio.download(ServedLake.BUCKET, outputPrefix(engine), output);
        }
        return Outputs.difference(expected, output, work.resolve("spill"), false)
                .<Outcome>map(difference -> new Outcome.Unfinished(Outcome.Cause.WRONG_OUTPUT, difference))
                .orElse(outcome);
    }

    private static String outputPrefix(Engine engine) {
        return engine == Engine.POLARS ? "polars-out/" : "out/";
    }

    private ServedLake served() {
        return requireNonNull(served);
    }
}
