package dev.sluice.bench;

import static java.util.Objects.requireNonNull;

import dev.sluice.testkit.s3.Folders;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code bench/run}. Progress goes to standard error and the report to standard output. */
@Command(
        name = "bench/run",
        subcommands = {
            TpchSuite.class,
            TpcdsSuite.class,
            FeatureSuite.class,
            MemorySuite.class,
            ScalingSuite.class,
            EachSuite.class,
            DuckLakeSuite.class
        },
        sortOptions = false,
        showDefaultValues = true,
        description = "Runs the jobs of bench/jobs on Sluice and its peers, and checks that they write the same rows.")
public final class Benchmark implements Callable<Integer> {
    /** The jobs filter on dates up to 2026-06-29. */
    private static final int FEWEST_DAYS = 180;

    private static final int SMALL_ROWS_PER_FILE = 500;

    private static final int SPARSE_ORDERS_PER_DAY = 200_000;
    private static final int SMALL_SPARSE_ORDERS_PER_DAY = 2_000;

    /** The dense lake is {@link Lake}, and the sparse one comes from {@code sparse_lake.py}. */
    enum Shape {
        DENSE,
        SPARSE
    }

    @Option(names = "--jobs", split = ",", paramLabel = "JOB", description = "The jobs to run.")
    private List<String> jobs = Job.ALL;

    @Option(names = "--engines", split = ",", paramLabel = "ENGINE", description = "The engines to run them on.")
    private List<Engine> engines =
            Stream.of(Engine.values()).filter(engine -> !engine.isSpark()).toList();

    @Option(
            names = "--duckdb-threads",
            split = ",",
            paramLabel = "N",
            description = "The settings to try on DuckDB 1.5.1; 0 is its default.")
    private List<Integer> duckDbThreads = List.of(0, 8, 16, 32);

    @Option(
            names = "--spark-threads",
            split = ",",
            paramLabel = "N",
            description = "The task slots to try on Spark; 0 is one for each core.")
    private List<Integer> sparkThreads = List.of(0, 8);

    @Option(
            names = "--runs",
            scope = CommandLine.ScopeType.INHERIT,
            paramLabel = "N",
            description = "Report the median of this many runs.")
    private int runs = 1;

    @Option(
            names = "--timeout",
            scope = CommandLine.ScopeType.INHERIT,
            paramLabel = "SECONDS",
            description = "The limit for each run.")
    private int timeout = 300;

    @Option(
            names = "--shape",
            paramLabel = "SHAPE",
            description = "The lake: dense, or sparse for text and sparse keys, DOUBLEs and NULLs, written by pyarrow.")
    private Shape shape = Shape.DENSE;

    @Option(names = "--chart", paramLabel = "FILE.svg", description = "Also draw the times over the slow link.")
    private @Nullable Path chart;

    @Option(names = "--small", description = "Use a lake of under 400,000 orders.")
    private boolean small;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the lake's data.")
    private int seed;

    @Option(
            names = "--lake",
            paramLabel = "FOLDER",
            description = "Use this lake instead of building one. It is only read.")
    private @Nullable Path existingLake;

    @Option(
            names = "--work",
            scope = CommandLine.ScopeType.INHERIT,
            paramLabel = "FOLDER",
            description = "Where lakes, MinIO's data, outputs and logs are kept.")
    private Path work = Tools.BENCH.resolve("work");

    @Option(
            names = "--sluice",
            scope = CommandLine.ScopeType.INHERIT,
            paramLabel = "PROGRAM",
            description = "The launcher to measure.")
    private Path sluice = Tools.ROOT.resolve("bin/sluice");

    @Option(
            names = "--serve",
            description = "Only serve the lake over the slow link, and print the variables that reach it.")
    private boolean serve;

    @Option(
            names = "--survive",
            split = ",",
            paramLabel = "TRIAL",
            description = "Instead of timing, put Sluice through some of kills, races and faults.")
    private List<Survival.Trial> trials = List.of();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> {
                    if (!(failure instanceof IOException || failure instanceof IllegalArgumentException)) {
                        throw failure;
                    }
                    System.err.println("bench/run: " + failure.getMessage());
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkOptions();
        try (FileChannel _ = claimWorkFolder()) {
            Path lake = lake();
            boolean needsServer = serve || !trials.isEmpty() || engines.stream().anyMatch(engine -> engine.onS3);
            try (ServedLake served = needsServer ? served(lake) : null) {
                if (!trials.isEmpty()) {
                    return survive(lake, requireNonNull(served));
                }
                return serve ? serve(requireNonNull(served)) : compare(lake, served);
            }
        }
    }

    /** Each shape keeps its copy, so that changing between them uploads nothing. */
    ServedLake served(Path lake) throws IOException, InterruptedException {
        return new ServedLake(lake, work.resolve(shape == Shape.DENSE ? "minio" : "minio-sparse"), work);
    }

    /** Builds it if need be, in the claimed work folder. */
    Path lake() throws IOException, InterruptedException {
        if (existingLake != null) {
            return existingLake.toRealPath();
        }
        if (shape == Shape.DENSE) {
            return (small ? new Lake(FEWEST_DAYS, SMALL_ROWS_PER_FILE, seed) : new Lake(365, 50_000, seed)).build(work);
        }
        int ordersPerDay = small ? SMALL_SPARSE_ORDERS_PER_DAY : SPARSE_ORDERS_PER_DAY;
        return generated(
                "sparse-lake-" + ordersPerDay + "-" + seed,
                folder -> Tools.run(
                        Tools.find("pyarrow").toString(),
                        Tools.BENCH.resolve("sparse_lake.py").toString(),
                        folder.toString(),
                        String.valueOf(ordersPerDay),
                        String.valueOf(seed)));
    }

    /** Fills a folder. */
    interface Generator {
        void write(Path folder) throws IOException, InterruptedException;
    }

    /** A folder of data that is made once. It gets its name last, so that an interrupted run leaves nothing that looks whole. */
    Path generated(String name, Generator generator) throws IOException, InterruptedException {
        Path data = work.resolve(name);
        if (!Files.exists(data)) {
            System.err.println("Generating " + data);
            Path partial = work.resolve("partial");
            Folders.delete(partial);
            generator.write(partial);
            Files.move(partial, data);
        }
        return data;
    }

    private void checkOptions() {
        if (!Job.ALL.containsAll(jobs)) {
            throw new IllegalArgumentException("--jobs takes some of " + String.join(",", Job.ALL));
        }
        if (seed < 0
                || Stream.concat(duckDbThreads.stream(), sparkThreads.stream()).anyMatch(threads -> threads < 0)) {
            throw new IllegalArgumentException("--seed, --duckdb-threads and --spark-threads start at 0");
        }
        if (engines.contains(Engine.SPARK) && !jobs.equals(List.of(SparkCommands.JOB))) {
            throw new IllegalArgumentException("The engine spark goes only with --jobs " + SparkCommands.JOB);
        }
        if (existingLake != null && (small || seed != 0 || shape != Shape.DENSE)) {
            throw new IllegalArgumentException("--lake goes with none of --small, --seed and --shape");
        }
        if (chart != null && (serve || !trials.isEmpty() || engines.stream().noneMatch(engine -> engine.onS3))) {
            throw new IllegalArgumentException("--chart needs the jobs to be timed on sluice, duckdb or polars");
        }
        if (existingLake != null && !Files.isDirectory(existingLake.resolve("orders"))) {
            throw new IllegalArgumentException(existingLake + " is not a lake: it has no folder named orders");
        }
    }

    /** The benchmark deletes folders in there, so it takes none that holds anything else. */
    FileChannel claimWorkFolder() throws IOException {
        if (runs < 1 || timeout < 1) {
            throw new IllegalArgumentException("--runs and --timeout start at 1");
        }
        work = Files.createDirectories(work).toRealPath();
        Path lock = work.resolve("benchmark.lock");
        if (!Files.exists(lock) && !Folders.files(work).isEmpty()) {
            throw new IOException(work + " holds other files. Pass an empty folder as --work");
        }
        FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new IOException("Another benchmark is using " + work + ". Wait for it, or pass --work");
        }
        return channel;
    }

    Path work() {
        return work;
    }

    int runs() {
        return runs;
    }

    Path launcher() {
        return sluice.toAbsolutePath();
    }

    /** The first call builds Sluice and its AOT cache. */
    void buildSluice() throws IOException, InterruptedException {
        Tools.run(launcher().toString(), "sql", "SELECT 1");
    }

    Stopwatch stopwatch() throws IOException, InterruptedException {
        return new Stopwatch(Tools.find("time"), work, Duration.ofSeconds(timeout));
    }

    private static int serve(ServedLake served) throws IOException, InterruptedException {
        new TreeMap<>(served.environment())
                .forEach((name, value) -> System.out.println("export " + name + "=" + value));
        System.err.println("Serving s3://" + ServedLake.BUCKET + ". MinIO itself is at " + served.minio.endpoint()
                + ". Enter prints the traffic since the last time; Ctrl-C stops.");
        BufferedReader keyboard = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (keyboard.readLine() != null) {
            System.err.println(served.link.takeTraffic());
        }
        Thread.sleep(Long.MAX_VALUE);
        return CommandLine.ExitCode.OK;
    }

    private int survive(Path lake, ServedLake served) throws IOException, InterruptedException {
        Tools.run(sluice.toAbsolutePath().toString(), "sql", "SELECT 1");
        Survival survival = new Survival(served, lake, work, sluice.toAbsolutePath(), seed);
        for (Survival.Trial trial : trials) {
            System.out.println(survival.run(trial, jobs));
        }
        return CommandLine.ExitCode.OK;
    }

    private int compare(Path lake, @Nullable ServedLake served) throws IOException, InterruptedException {
        if (engines.stream().anyMatch(Engine::isSluice)) {
            buildSluice();
        }
        PageCache.load(lake);
        Stopwatch stopwatch = stopwatch();
        List<Result> results = new ArrayList<>();
        for (String job : jobs) {
            Contest contest = new Contest(new Job(job), lake, work, launcher(), stopwatch, served);
            for (Engine engine : engines) {
                for (int threads :
                        engine == Engine.DUCKDB ? duckDbThreads : engine.isSpark() ? sparkThreads : List.of(0)) {
                    Result result = contest.measure(engine, threads, runs);
                    System.err.println(job + (engine.onS3 ? " on S3, " : " on local files, ") + result.title() + ": "
                            + Report.describe(result.outcome()));
                    results.add(result);
                }
            }
        }
        String method =
                "Lake " + lake.getFileName() + ", " + Runtime.getRuntime().availableProcessors() + " cores, "
                        + (runs == 1 ? "single runs" : "medians of " + runs + " runs");
        System.out.println(method + ". Every run with a time wrote DuckDB 2.0's rows.");
        System.out.print(Report.of(results));
        if (chart != null) {
            Files.writeString(chart, Chart.of(results, method));
        }
        return results.stream().anyMatch(Result::isFault) ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }
}
