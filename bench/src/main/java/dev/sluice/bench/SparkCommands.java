package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Spark in one JVM on this machine, by itself and under Sluice, with the same settings. */
final class SparkCommands {
    /** The one job that is also written for Spark alone. */
    static final String JOB = "nightly";

    /** As Spark's manual advises for S3. The default renames each file twice. */
    private static final List<String> S3_COMMITTER = List.of(
            "--conf=spark.hadoop.fs.s3a.committer.name=magic",
            "--conf=spark.sql.sources.commitProtocolClass=org.apache.spark.internal.io.cloud.PathOutputCommitProtocol",
            "--conf=spark.sql.parquet.output.committer.class=org.apache.spark.internal.io.cloud.BindingParquetOutputCommitter");

    private SparkCommands() {}

    /** The lake's customers are over Spark's default limit for a broadcast, and a user would raise that. */
    private static List<String> settings(int threads) {
        return List.of(
                "--master=local[" + (threads == 0 ? "*" : threads) + "]",
                "--driver-memory=6g",
                "--conf=spark.sql.autoBroadcastJoinThreshold=128m");
    }

    static List<String> alone(int threads, Path work) throws IOException, InterruptedException {
        Path submit = Tools.find("spark");
        Path classes = work.resolve("spark-classes");
        Path jar = work.resolve("nightly.jar");
        String bin = System.getProperty("java.home") + "/bin/";
        Tools.run(
                bin + "javac",
                "-proc:none",
                "--release",
                "17",
                "-cp",
                submit.resolveSibling("../jars") + "/*",
                "-d",
                classes.toString(),
                Tools.BENCH.resolve("spark/Nightly.java").toString());
        Tools.run(bin + "jar", "--create", "--file", jar.toString(), "-C", classes.toString(), ".");
        return Stream.of(
                        List.of(submit.toString()),
                        settings(threads),
                        S3_COMMITTER,
                        List.of("--class=Nightly", jar.toString()))
                .flatMap(List::stream)
                .toList();
    }

    static List<String> underSluice(Path sluice, Job job, int threads) throws IOException, InterruptedException {
        // This builds the module, if need be, before the clock starts.
        Tools.run(sluice.toString(), "run", "--engine", "spark", "--help");
        return Stream.concat(
                        Stream.of(
                                sluice.toString(),
                                "run",
                                job.file().toString(),
                                "--engine=spark",
                                "--spark-submit=" + Tools.find("spark")),
                        settings(threads).stream().map(setting -> "--spark-arg=" + setting))
                .toList();
    }
}
