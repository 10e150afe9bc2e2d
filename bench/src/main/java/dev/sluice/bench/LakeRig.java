package dev.sluice.bench;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The servers and the launcher that the DuckLake measurements share. */
record LakeRig(Benchmark common, Path folder, PostgresServer postgres, ServedLake served) {
    /** A timed process, and what it printed. */
    record Run(double seconds, long peakBytes, String out) {}

    /** The ATTACH of a new lake, which goes on to use it. */
    String newLake(boolean inPostgres, String name, String dataPath) {
        String catalog = inPostgres
                ? "postgres:" + postgres.address(postgres.newDatabase())
                : "sqlite:" + folder.resolve(name + ".sqlite");
        return "ATTACH " + DuckDb.literal("ducklake:" + catalog) + " AS lake (DATA_PATH " + DuckDb.literal(dataPath)
                + "); USE lake;\n";
    }

    String onS3(String name) {
        return "s3://" + ServedLake.BUCKET + "/" + name + "/";
    }

    /** {@code sluice sql} or {@code sluice run} on this text. */
    List<String> command(String name, String subcommand, String sql, String... options) throws IOException {
        String script = Files.writeString(folder.resolve(name + ".sql"), sql).toString();
        List<String> command = new ArrayList<>(List.of(common.launcher().toString(), subcommand));
        command.addAll(subcommand.equals("sql") ? List.of("--format", "csv", "-f", script) : List.of(script));
        command.addAll(List.of(options));
        return command;
    }

    /** Without the slow link. */
    Run sql(String sql) throws IOException, InterruptedException {
        return run("ducklake", command("script", "sql", sql), served.minio.environment());
    }

    Run run(String name, List<String> command, Map<String, String> environment)
            throws IOException, InterruptedException {
        Stopwatch stopwatch = common.stopwatch();
        Outcome outcome = stopwatch.run(name, command, environment);
        double seconds = outcome.secondsOrFail(command.getFirst(), name);
        return new Run(seconds, ((Outcome.Finished) outcome).peakBytes(), Files.readString(stopwatch.stdout(name)));
    }

    static Run median(List<Run> runs) {
        return runs.stream()
                .sorted(Comparator.comparingDouble(Run::seconds))
                .toList()
                .get(runs.size() / 2);
    }

    /** A row of a Markdown table. */
    static void print(Object... cells) {
        System.out.println(Stream.of(cells)
                .map(cell ->
                        cell instanceof Double number ? String.format(Locale.ROOT, "%.2f", number) : cell.toString())
                .collect(Collectors.joining(" | ", "| ", " |")));
    }
}
