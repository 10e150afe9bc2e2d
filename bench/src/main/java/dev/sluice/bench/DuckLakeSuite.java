package dev.sluice.bench;

import dev.sluice.testkit.PostgresServer;
import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code bench/run ducklake}: small commits, scans beside plain Parquet, and a MERGE, each as whole cold processes. */
@Command(
        name = "ducklake",
        sortOptions = false,
        showDefaultValues = true,
        description = "Measures commits, scans and MERGE on DuckLake tables.")
final class DuckLakeSuite implements Callable<Integer> {
    /** What can be measured. */
    enum Part {
        COMMITS,
        SCANS,
        MERGES
    }

    @ParentCommand
    private Benchmark common = new Benchmark();

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "Some of commits, scans and merges.")
    private List<Part> parts = List.of(Part.values());

    @Option(names = "--rows", paramLabel = "N", description = "The rows of the table that is scanned and merged into.")
    private long rows = 50_000_000;

    @Option(names = "--commits", paramLabel = "N", description = "The commits of each run.")
    private int commits = 4_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rows < 100_000 || commits < LakeCommits.MOST_WRITERS * LakeCommits.FILE_COMMIT_COST) {
            throw new IllegalArgumentException("--rows starts at 100000, and --commits at "
                    + LakeCommits.MOST_WRITERS * LakeCommits.FILE_COMMIT_COST);
        }
        try (FileChannel _ = common.claimWorkFolder()) {
            common.buildSluice();
            Path folder = common.work().resolve("ducklake");
            Folders.delete(folder);
            Path empty = Files.createDirectories(folder.resolve("empty"));
            try (PostgresServer postgres = PostgresServer.start(Tools.find("postgres"));
                    ServedLake served = new ServedLake(empty, folder.resolve("minio"), common.work())) {
                System.out.println(Runtime.getRuntime().availableProcessors()
                        + " cores. PostgreSQL has its default settings, and waits for the disk.");
                LakeRig rig = new LakeRig(common, folder, postgres, served);
                if (parts.contains(Part.COMMITS)) {
                    new LakeCommits(rig, commits).measure();
                }
                LakeQueries queries = new LakeQueries(rig, rows);
                if (parts.contains(Part.SCANS)) {
                    queries.measureScans();
                }
                if (parts.contains(Part.MERGES)) {
                    queries.measureMerges();
                }
            } finally {
                Folders.delete(folder);
            }
            return CommandLine.ExitCode.OK;
        }
    }
}
