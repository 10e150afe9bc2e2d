package dev.sluice.bench;

import dev.sluice.testkit.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Scans of one large table beside the same files as plain Parquet, and merges into it beside DuckDB's own table. */
record LakeQueries(LakeRig rig, long rows) {
    private static final int FILES = 100;

    private static final Map<String, String> SCANS = new TreeMap<>(Map.of(
            "All columns",
                    "SELECT status, count(*), sum(amount), max(id), max(customer), max(day), max(item) FROM %s GROUP BY 1 ORDER BY 1",
            "Group by customer",
                    "SELECT customer, sum(amount) FROM %s WHERE status = 'paid' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 3",
            "One week",
                    "SELECT count(*), sum(amount) FROM %s WHERE day BETWEEN DATE '2025-06-01' AND DATE '2025-06-07'"));

    private String orders(String ids) {
        return """
            SELECT i AS id, (hash(i) %% 2000000)::BIGINT AS customer, DATE '2025-01-01' + (i * 365 // %d)::INT AS day, ['new', 'paid', 'sent', 'back'][1 + (hash(i + 1) %% 4)::INT] AS status,
                ((hash(i + 2) %% 100000) / 100)::DECIMAL(12, 2) AS amount, 'sku-' || hash(i + 3) %% 50000 AS item FROM %s r(i)""".formatted(rows, ids);
    }

    /** Gives its ATTACH. Each file holds one range of ids. */
    private String load(boolean inPostgres, String name, String dataPath) throws IOException, InterruptedException {
        String attach = rig.newLake(inPostgres, name, dataPath);
        rig.sql(IntStream.range(0, FILES)
                .mapToObj(file -> (file == 0 ? "CREATE TABLE t AS " : "INSERT INTO t ")
                        + orders("range(" + rows * file / FILES + ", " + rows * (file + 1) / FILES + ")") + ";\n")
                .collect(Collectors.joining("", attach + "BEGIN;", "COMMIT")));
        return attach;
    }

    void measureScans() throws IOException, InterruptedException {
        System.out.println(
                "\n| Scan of " + rows + " rows in " + FILES
                        + " files | Place | Lake, s | Plain Parquet, s | Lake / plain | DuckDB 1.5.1 on plain Parquet, s |\n|---|---|---:|---:|---:|---:|");
        String local = rig.folder().resolve("scans") + "/";
        measureScans("Local, SQLite", load(false, "scans", local), local);
        measureScans("Slow link, PostgreSQL", load(true, "scans", rig.onS3("scans")), rig.onS3("scans"));
    }

    private void measureScans(String place, String attach, String dataPath) throws IOException, InterruptedException {
        String files = "read_parquet(" + DuckDb.literal(dataPath + "main/t/*.parquet") + ")";
        for (Map.Entry<String, String> scan : SCANS.entrySet()) {
            String plainSql = scan.getValue().formatted(files);
            List<List<String>> commands = List.of(
                    rig.command("lake", "sql", attach + scan.getValue().formatted("t")),
                    rig.command("plain", "sql", plainSql),
                    rig.served()
                            .duckDbCommand(
                                    dataPath.startsWith("s3") ? 32 : 0,
                                    "\n.mode csv\n" + plainSql + ";",
                                    rig.folder().resolve("duck.sql")));
            List<List<LakeRig.Run>> runs = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            // Taking turns spreads the machine's noise. Fresh memory costs a process more after DuckDB has run, so that
            // goes last.
            for (List<Integer> turn : List.of(List.of(0, 1), List.of(2))) {
                rig.run(
                        "ducklake-scan",
                        commands.get(turn.getLast()),
                        rig.served().environment());
                for (int i = 0; i < rig.common().runs() * turn.size(); i++) {
                    int which = turn.get(i % turn.size());
                    runs.get(which)
                            .add(rig.run(
                                    "ducklake-scan",
                                    commands.get(which),
                                    rig.served().environment()));
                }
            }
            List<LakeRig.Run> medians = runs.stream().map(LakeRig::median).toList();
            if (medians.stream()
                            .map(run -> run.out().lines().toList().getLast())
                            .distinct()
                            .count()
                    != 1) {
                throw new IOException("The results of \"" + scan.getKey() + "\" differ: " + medians);
            }
            LakeRig.print(
                    scan.getKey(),
                    place,
                    medians.get(0).seconds(),
                    medians.get(1).seconds(),
                    medians.get(0).seconds() / medians.get(1).seconds(),
                    medians.get(2).seconds());
        }
    }

    void measureMerges() throws IOException, InterruptedException {
        System.out.println(
                "\n| MERGE of " + rows / 100 + " rows into " + rows
                        + " | Place | Seconds | Peak RSS, MB | Files read | Files with its keys | DuckDB 1.5.1 on its own table, s |\n|---|---|---:|---:|---:|---:|---:|");
        long fileRows = rows / FILES;
        Map<String, String> sources = new LinkedHashMap<>();
        // A fifth of the rows are new.
        sources.put(
                "Keys in four files",
                "(SELECT ([3, 40, 41, 97, " + FILES + "][1 + i % 5]) * " + fileRows + " + i FROM range(" + fileRows
                        + ") r(i))");
        sources.put("Keys everywhere", "range(7, " + (rows + rows / 4) + ", 125)");
        for (boolean onS3 : List.of(false, true)) {
            String dataPath = onS3 ? rig.onS3("merges") : rig.folder().resolve("merges") + "/";
            String attach = load(true, "merges", dataPath);
            String duck = "ATTACH " + DuckDb.literal(rig.folder().resolve("own.duckdb")) + " AS own; USE own;\n";
            if (!onS3) {
                duckDb(duck + "CREATE TABLE t AS FROM read_parquet(" + DuckDb.literal(dataPath + "main/t/*.parquet")
                        + ");");
            }
            for (Map.Entry<String, String> source : sources.entrySet()) {
                String changes = DuckDb.literal(rig.folder().resolve("changes.parquet"));
                rig.sql("COPY (SELECT * REPLACE (amount + 1 AS amount) FROM (" + orders(source.getValue()) + ")) TO "
                        + changes);
                String needed = last(rig.sql(attach
                        + "SELECT count(DISTINCT filename) FROM t WHERE id IN (SELECT id FROM " + changes + ")"));
                String merge = "MERGE INTO t USING " + changes
                        + " s USING (id) WHEN MATCHED THEN UPDATE WHEN NOT MATCHED THEN INSERT;\n";
                Path report = rig.folder().resolve("report.json");
                LakeRig.Run run = rig.run(
                        "ducklake-merge",
                        rig.command("merge", "run", attach + merge, "--report", report.toString()),
                        rig.served().environment());
                String peer = "";
                if (!onS3) {
                    peer = String.format(
                            Locale.ROOT, "%.2f", duckDb(duck + merge).seconds());
                    String totals = "SELECT count(*), sum(amount), sum(id) FROM t;";
                    if (!last(rig.sql(attach + totals)).equals(last(duckDb(duck + totals)))) {
                        throw new IOException("After \"" + source.getKey() + "\" the lake differs from DuckDB's table");
                    }
                }
                Matcher read = Pattern.compile("\"table lake.main.t\",\\s*\"files_read\" ?: ?(\\d+)")
                        .matcher(Files.readString(report));
                LakeRig.print(
                        source.getKey(),
                        onS3 ? "Slow link" : "Local",
                        run.seconds(),
                        run.peakBytes() / 1_000_000,
                        read.find() ? read.group(1) : "?",
                        needed,
                        peer);
            }
        }
    }

    private LakeRig.Run duckDb(String sql) throws IOException, InterruptedException {
        return rig.run(
                "ducklake-duckdb",
                rig.served()
                        .duckDbCommand(0, "\n.mode csv\n" + sql, rig.folder().resolve("duck.sql")),
                Map.of());
    }

    private static String last(LakeRig.Run run) {
        return run.out().lines().toList().getLast();
    }
}
