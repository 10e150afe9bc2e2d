package dev.sluice.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How many small transactions a lake takes a second, from the start of the first process to the end of the last. */
record LakeCommits(LakeRig rig, int commits) {
    static final int MOST_WRITERS = 8;

    /** Kinds of commit that are about this much slower get as many fewer. */
    static final int FILE_COMMIT_COST = 8;

    void measure() throws IOException, InterruptedException {
        System.out.println(
                "\n| Commit | Catalog | Processes | Commits | Seconds | Commits a second |\n|---|---|---:|---:|---:|---:|");
        IntFunction<String> row = i -> "INSERT INTO t VALUES (" + i + ", now(), 'event " + i + "');";
        measure("One row, inlined", true, 1, commits, row);
        measure("One row, inlined", true, MOST_WRITERS, commits, row);
        measure("One row, inlined", false, 1, commits, row);
        measure(
                "100 rows, as a file on MinIO",
                true,
                1,
                commits / FILE_COMMIT_COST,
                i -> "INSERT INTO t SELECT " + i + ", now(), 'event ' || i FROM range(100) r(i);");
    }

    private void measure(String title, boolean inPostgres, int writers, int count, IntFunction<String> statement)
            throws IOException, InterruptedException {
        String name = "commits-" + inPostgres + writers + count;
        String attach = rig.newLake(inPostgres, name, rig.onS3(name));
        rig.sql(attach + "CREATE TABLE t (id BIGINT, at_time TIMESTAMPTZ, note VARCHAR)");
        List<List<String>> commands = new ArrayList<>();
        for (int writer = 0; writer < writers; writer++) {
            commands.add(rig.command(
                    name + writer,
                    "sql",
                    IntStream.iterate(writer, i -> i < count, i -> i + writers)
                            .mapToObj(statement)
                            .collect(Collectors.joining("\n", attach, "")),
                    "--memory",
                    "512MB"));
        }
        long start = System.nanoTime();
        List<Process> processes = new ArrayList<>();
        for (List<String> command : commands) {
            ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
            builder.environment().keySet().removeIf(variable -> variable.startsWith("AWS_"));
            builder.environment().putAll(rig.served().minio.environment());
            processes.add(builder.start());
        }
        for (Process process : processes) {
            process.waitFor();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        String found = rig.sql(
                        attach
                                + "SELECT count(DISTINCT id), count(DISTINCT snapshot_id), count(*) = count(DISTINCT rowid) FROM t")
                .out()
                .lines()
                .toList()
                .getLast();
        if (!found.equals(count + "," + count + ",true")) {
            throw new IOException(count + " commits have left " + found);
        }
        LakeRig.print(
                title, inPostgres ? "PostgreSQL" : "SQLite", writers, count, seconds, Math.round(count / seconds));
    }
}
