package dev.sluice.bench;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code bench/run memory}: jobs whose working sets are many times the limit, on the local lake. */
@Command(
        name = "memory",
        sortOptions = false,
        showDefaultValues = true,
        description =
                "Runs jobs under a memory limit on Sluice and DuckDB 2.0, and checks that they write the same rows.")
final class MemorySuite implements Callable<Integer> {
    /** They read a view named orders. */
    private static final List<String> OVER_SOME_DAYS =
            List.of("self-join", "count-distinct", "median", "string-agg", "partitions");

    private static final List<String> ALL =
            Stream.concat(Job.ALL.stream(), OVER_SOME_DAYS.stream()).toList();

    @ParentCommand
    private Benchmark common = new Benchmark();

    @Option(names = "--memory", paramLabel = "SIZE", description = "Sluice's --memory and DuckDB's memory_limit.")
    private String memory = "512MB";

    @Option(names = "--jobs", split = ",", paramLabel = "JOB", description = "The jobs to run.")
    private List<String> jobs = ALL;

    @Option(
            names = "--days",
            split = ",",
            paramLabel = "N",
            description = "How many days the jobs of bench/jobs/memory read.")
    private List<Integer> dayCounts = List.of(60);

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!ALL.containsAll(jobs)) {
            throw new IllegalArgumentException("--jobs takes some of " + String.join(",", ALL));
        }
        try (FileChannel _ = common.claimWorkFolder()) {
            Path lake = common.lake();
            common.buildSluice();
            PageCache.load(lake);
            LocalDuel duel = new LocalDuel(common, memory, "Lake " + lake.getFileName());
            for (String job : jobs) {
                if (Job.ALL.contains(job)) {
                    run(duel, job, new Job(job).text(), lake);
                    continue;
                }
                for (int days : dayCounts) {
                    String view =
                            "CREATE VIEW orders AS FROM 's3://acme-lake/orders/**/*.parquet' WHERE dt < DATE '2026-01-01' + "
                                    + days + ";\n";
                    run(duel, job + ", " + days + " days", view + new Job("memory/" + job).text(), lake);
                }
            }
            return duel.finish();
        }
    }

    private static void run(LocalDuel duel, String name, String sql, Path lake)
            throws IOException, InterruptedException {
        duel.run(name, output -> Job.onLocalFiles(sql, lake, output));
    }
}
