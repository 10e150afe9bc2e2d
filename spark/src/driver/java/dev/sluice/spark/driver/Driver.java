package dev.sluice.spark.driver;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Computes one request after another from a folder in Sluice's staging area, until an empty one ends the job. */
public final class Driver {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final SparkSession spark;
    private final Mailbox mailbox;
    private final MarkerWatch watch;

    private Driver(SparkSession spark, Mailbox mailbox, MarkerWatch watch) {
        this.spark = spark;
        this.mailbox = mailbox;
        this.watch = watch;
    }

    /** Takes the folder's URL, the URL of the attempt's marker, and the lease period in milliseconds. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        SparkSession spark = SparkSession.builder().getOrCreate();
        try {
            Mailbox mailbox =
                    new Mailbox(new Path(arguments[0]), spark.sparkContext().hadoopConfiguration());
            MarkerWatch watch =
                    new MarkerWatch(mailbox, new Path(arguments[1]), Duration.ofMillis(Long.parseLong(arguments[2])));
            watch.start(spark::stop);
            new Driver(spark, mailbox, watch).serve();
        } finally {
            spark.stop();
        }
    }

    private void serve() throws IOException, InterruptedException {
        int number = 0;
        while (!watch.isAbandoned()) {
            Optional<Properties> request = mailbox.request(number);
            if (request.isEmpty()) {
                Thread.sleep(POLL_INTERVAL.toMillis());
            } else if (request.get().isEmpty()) {
                return;
            } else {
                // A cluster may start a driver again after a failure.
                if (!mailbox.hasReply(number)) {
                    answer(number, request.get());
                }
                number++;
            }
        }
        mailbox.delete();
    }

    private void answer(int number, Properties request) throws IOException {
        Properties reply = new Properties();
        reply.putAll(Map.of(
                "version", spark.version(), "application", spark.sparkContext().applicationId()));
        try {
            reply.setProperty("files", String.join("\n", new Computation(spark, request).write()));
        } catch (Exception | StackOverflowError | LinkageError e) {
            // Scala throws checked exceptions without declaring them.
            reply.setProperty("failure", Failures.kindOf(e));
            reply.setProperty("message", Failures.messageOf(e));
        }
        if (watch.isAbandoned()) {
            mailbox.delete(new Path(request.getProperty("output")));
        } else {
            mailbox.reply(number, reply);
        }
    }
}
