package dev.sluice.bench;

import static java.util.Objects.requireNonNull;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code bench/run each}: the daily job for many days, as one backfill and as separate runs. */
@Command(
        name = "each",
        sortOptions = false,
        showDefaultValues = true,
        description = "Runs the daily job for many days through --each, as separate runs, and in a loop on DuckDB.")
final class EachSuite implements Callable<Integer> {
    /** The day that the job's file names. */
    private static final String JOBS_DAY = "'2026-05-08'";

    private static final String HEADER = """
            | Way | Seconds | Share of separate runs | Peak RSS, MB | S3 requests | MB down |
            |---|---:|---:|---:|---:|---:|""";

    /** The first is the yardstick. */
    enum Way {
        SEPARATE("Separate runs"),
        EACH("`--each`"),
        SERIAL("`--each --overlap 1`"),
        DUCKDB("DuckDB 1.5.1, one process");

        final String title;

        Way(String title) {
            this.title = title;
        }
    }

    @ParentCommand
    private Benchmark common = new Benchmark();

    @Option(names = "--days", paramLabel = "N", description = "The lake's first days.")
    private int dayCount = 90;

    @Option(names = "--local", description = "Use local files instead of the slow link, and leave DuckDB out.")
    private boolean local;

    private List<String> days = List.of();

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (FileChannel _ = common.claimWorkFolder()) {
            Path lake = common.lake();
            days = firstDays(lake);
            common.buildSluice();
            PageCache.load(lake);
            String job = new Job("daily").text();
            Path expected = expectedRows(job, lake);
            try (ServedLake served = local ? null : common.served(lake)) {
                System.out.println("Lake " + lake.getFileName() + ", " + days.size() + " days, "
                        + (local ? "local files, " : "the slow link, ")
                        + Runtime.getRuntime().availableProcessors() + " cores.\n\n" + HEADER);
                String sql = local ? Job.onLocalFiles(job, lake, output()) : job;
                double separate = 0;
                for (Way way : Way.values()) {
                    if (way != Way.DUCKDB || !local) {
                        Outcome outcome = Outcome.median(common.runs(), () -> checked(way, sql, served, expected));
                        double seconds = outcome.secondsOrFail(way.title, "the days");
                        separate = way == Way.SEPARATE ? seconds : separate;
                        System.out.println(row(way, (Outcome.Finished) outcome, separate));
                    }
                }
            }
            System.out.println("\nEvery way wrote DuckDB 2.0's rows.");
            return CommandLine.ExitCode.OK;
        }
    }

    private List<String> firstDays(Path lake) throws IOException {
        try (Stream<Path> folders = Files.list(lake.resolve("orders"))) {
            List<String> all = folders.map(
                            folder -> folder.getFileName().toString().replace("dt=", ""))
                    .sorted()
                    .toList();
            if (dayCount < 1 || dayCount > all.size()) {
                throw new IllegalArgumentException("--days goes from 1 to " + all.size() + " on this lake");
            }
            return all.subList(0, dayCount);
        }
    }

    private Path output() {
        return common.work().resolve("output");
    }

    private String loop(String sql) {
        return days.stream().map(day -> sql.replace(JOBS_DAY, "'" + day + "'")).collect(Collectors.joining());
    }

    private Path expectedRows(String job, Path lake) throws IOException {
        Path expected = common.work().resolve("expected");
        Folders.delete(expected);
        try (DuckDb duck = new DuckDb()) {
            duck.execute(Job.onLocalFiles(job, lake, Files.createDirectories(expected))
                    .replace("= " + JOBS_DAY, "<= '" + days.getLast() + "'"));
        }
        return expected;
    }

    private Outcome checked(Way way, String sql, @Nullable ServedLake served, Path expected)
            throws IOException, InterruptedException {
        Folders.delete(output());
        if (served != null) {
            served.minio.deleteAll(ServedLake.BUCKET, "out/");
            served.link.takeTraffic();
        }
        double seconds = 0;
        long peakBytes = 0;
        Stopwatch stopwatch = common.stopwatch();
        for (List<String> command : commands(way, sql, served)) {
            Outcome outcome = stopwatch.run(
                    "each-" + way.name().toLowerCase(Locale.ROOT),
                    command,
                    served == null ? Map.of() : served.environment());
            if (!(outcome instanceof Outcome.Finished finished)) {
                return outcome;
            }
            seconds += finished.seconds();
            peakBytes = Math.max(peakBytes, finished.peakBytes());
        }
        Outcome all = new Outcome.Finished(seconds, peakBytes, served == null ? null : served.link.takeTraffic());
        if (served != null) {
            served.minio.download(ServedLake.BUCKET, "out/", output());
        }
        return Outputs.difference(expected, output(), common.work().resolve("spill"), false)
                .<Outcome>map(difference -> new Outcome.Unfinished(Outcome.Cause.WRONG_OUTPUT, difference))
                .orElse(all);
    }

    private List<List<String>> commands(Way way, String sql, @Nullable ServedLake served)
            throws IOException, InterruptedException {
        Path script = common.work().resolve("each.sql");
        if (way == Way.DUCKDB) {
            return List.of(requireNonNull(served).duckDbCommand(0, loop(sql), script));
        }
        Files.writeString(script, sql.replace(JOBS_DAY, "$day"));
        String each = "--each=day=" + String.join(",", days);
        List<List<String>> options = switch (way) {
            case SEPARATE ->
                days.stream().map(day -> List.of("--param=day=" + day)).toList();
            case SERIAL -> List.of(List.of(each, "--overlap=1"));
            default -> List.of(List.of(each));
        };
        return options.stream()
                .map(own -> Stream.concat(
                                Stream.of(common.launcher().toString(), "run", script.toString()), own.stream())
                        .toList())
                .toList();
    }

    private static String row(Way way, Outcome.Finished run, double separateSeconds) {
        SlowLink.Traffic traffic = run.traffic();
        return String.format(
                Locale.ROOT,
                "| %s | %.1f | %.2f | %d | %s | %s |",
                way.title,
                run.seconds(),
                run.seconds() / separateSeconds,
                run.peakBytes() / 1_000_000,
                traffic == null ? "" : traffic.requests(),
                traffic == null ? "" : Math.round(traffic.megabytesDown()));
    }
}
