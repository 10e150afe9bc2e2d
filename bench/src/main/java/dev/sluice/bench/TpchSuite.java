package dev.sluice.bench;

import dev.sluice.testkit.Tpch;
import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code bench/run tpch}: each query as a process of its own, on local Parquet files. */
@Command(
        name = "tpch",
        sortOptions = false,
        showDefaultValues = true,
        description = "Runs the TPC-H queries on Sluice and DuckDB 2.0, and checks that they give the same rows.")
final class TpchSuite implements Callable<Integer> {
    private static final double MEGABYTE = 1e6;

    @ParentCommand
    private Benchmark common = new Benchmark();

    @Option(names = "--scale", paramLabel = "FACTOR", description = "The scale factor.")
    private double scale = 10;

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "Use these tables, which have that scale, instead of generating them.")
    private @Nullable Path existingData;

    @Option(names = "--queries", split = ",", paramLabel = "N", description = "The queries to run.")
    private List<Integer> queries =
            IntStream.rangeClosed(1, Tpch.QUERIES).boxed().toList();

    @Option(names = "--memory", paramLabel = "SIZE", description = "Sluice's --memory and DuckDB's memory_limit.")
    private @Nullable String memory;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!(scale > 0) || queries.stream().anyMatch(query -> query < 1 || query > Tpch.QUERIES)) {
            throw new IllegalArgumentException("--scale must be above 0, and --queries from 1 to " + Tpch.QUERIES);
        }
        if (existingData != null && !Tpch.isIn(existingData)) {
            throw new IllegalArgumentException(existingData + " does not have a folder for each TPC-H table");
        }
        try (FileChannel _ = common.claimWorkFolder()) {
            Path data = existingData != null ? existingData.toRealPath() : generate();
            common.buildSluice();
            PageCache.load(data);
            return compare(data);
        }
    }

    /** The folder gets its name last, so that an interrupted run leaves nothing that looks whole. */
    private Path generate() throws IOException, InterruptedException {
        Path data = common.work().resolve("tpch-" + scale);
        if (!Files.exists(data)) {
            System.err.println("Generating " + data);
            Path partial = data.resolveSibling("tpch-partial");
            Folders.delete(partial);
            Tpch.generate(scale, partial);
            Files.move(partial, data);
        }
        return data;
    }

    private int compare(Path data) throws IOException, InterruptedException {
        System.out.println(
                "TPC-H at scale " + scale + ", " + Runtime.getRuntime().availableProcessors() + " cores, "
                        + (memory == null ? "no memory limit" : "a memory limit of " + memory) + ".\n");
        System.out.println(
                "| Query | Sluice, whole process | DuckDB 2.0, query alone | DuckDB's time / Sluice's |\n|---|---|---|---|");
        List<Double> ratios = new ArrayList<>();
        boolean fault = false;
        for (int number : queries) {
            Tpch.Query query = Tpch.query(number, scale, data);
            Outcome duckDb = median(() -> runDuckDb(number, query, memory));
            // A query that DuckDB cannot do within the limit still needs its rows.
            if (duckDb instanceof Outcome.Unfinished
                    && runDuckDb(number, query, null) instanceof Outcome.Unfinished failure) {
                throw new IOException(
                        "DuckDB 2.0 gave no rows to compare query " + number + " with: " + failure.reason());
            }
            Outcome sluice = median(() -> runSluice(number, query));
            fault |= sluice instanceof Outcome.Unfinished;
            String ratio = "";
            if (sluice instanceof Outcome.Finished ours && duckDb instanceof Outcome.Finished theirs) {
                ratios.add(theirs.seconds() / ours.seconds());
                ratio = String.format(Locale.ROOT, "%.2f", ratios.getLast());
            }
            System.out.println("| " + number + " | " + cell(sluice) + " | " + cell(duckDb) + " | " + ratio + " |");
        }
        ratios.stream()
                .mapToDouble(Math::log)
                .average()
                .ifPresent(mean -> System.out.printf(
                        Locale.ROOT,
                        "%nGeometric mean over %d queries: %.2f. Every run of Sluice with a time gave DuckDB's rows.%n",
                        ratios.size(),
                        Math.exp(mean)));
        return fault ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }

    private static String cell(Outcome outcome) {
        return outcome instanceof Outcome.Finished finished
                ? String.format(Locale.ROOT, "%.2f s, %.0f MB", finished.seconds(), finished.peakBytes() / MEGABYTE)
                : Report.describe(outcome);
    }

    private Outcome median(Outcome.Run run) throws IOException, InterruptedException {
        return Outcome.median(common.runs(), run);
    }

    private Outcome runDuckDb(int number, Tpch.Query query, @Nullable String limit)
            throws IOException, InterruptedException {
        String settings = limit == null ? "" : "SET memory_limit = " + Sql.literal(limit) + ";\n";
        return LocalDuckDb.measure(
                common.stopwatch(), "tpch-" + number + "-duckdb", script(settings, query, "expected"));
    }

    private Outcome runSluice(int number, Tpch.Query query) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(common.launcher().toString(), "run", script("", query, "output")));
        if (memory != null) {
            command.addAll(List.of("--memory", memory));
        }
        Outcome outcome = common.stopwatch().run("tpch-" + number + "-sluice", command, Map.of());
        Path work = common.work();
        return outcome instanceof Outcome.Unfinished
                ? outcome
                : Outputs.difference(work.resolve("expected"), work.resolve("output"), work.resolve("spill"), true)
                        .<Outcome>map(difference -> new Outcome.Unfinished(Outcome.Cause.WRONG_OUTPUT, difference))
                        .orElse(outcome);
    }

    /** Empties a folder, and gives the path of a script that writes the query's rows there. */
    private String script(String settings, Tpch.Query query, String folder) throws IOException {
        Path output = common.work().resolve(folder);
        Folders.delete(output);
        Path file = Files.createDirectories(output).resolve("rows.parquet");
        String sql = settings + query.setup() + "\nCOPY (\n" + query.select() + "\n) TO " + Sql.literal(file)
                + " (FORMAT parquet);\n";
        return Files.writeString(common.work().resolve("tpch.sql"), sql).toString();
    }
}
