package dev.sluice.spark.submit;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.job.EngineModule;
import dev.sluice.memory.MemoryPool;
import dev.sluice.output.WorkFolder;
import dev.sluice.store.OutputFile;
import dev.sluice.store.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One Spark application for all of a job's COPYs. Requests and replies are numbered files in a work folder. */
public final class Application {
    private static final Duration LOCAL_POLL = Duration.ofMillis(20);
    private static final Duration REMOTE_POLL = Duration.ofMillis(500);
    private static final Duration TIME_TO_END = Duration.ofSeconds(30);

    private final WorkFolder mailbox;
    private final SubmitProcess process;
    private final @Nullable Path localJar;
    private final Map<String, String> facts = new LinkedHashMap<>();
    private int requests;

    public Application(EngineModule.Launch launch, WorkFolder mailbox) {
        this.mailbox = mailbox;
        SubmitCommand command = new SubmitCommand(launch);
        localJar = command.runsDriverOnCluster() || !mailbox.store().isRemote(mailbox.path()) ? null : temporaryJar();
        String jar = localJar == null ? mailbox.path() + SubmitCommand.JAR : localJar.toString();
        put(jar, SubmitCommand.driverJar());
        try {
            process = new SubmitProcess(command.builder(jar, mailbox));
        } catch (IOException e) {
            deleteLocalJar();
            throw SluiceException.usage("Cannot run " + command.program()
                    + ". Set SPARK_HOME, put Spark's bin folder on the PATH, or name the program with --spark-submit");
        }
    }

    /** A driver on this machine gets its libraries for S3 only after spark-submit has fetched its jar. */
    private static Path temporaryJar() {
        try {
            return Files.createTempFile("sluice-spark-driver", ".jar");
        } catch (IOException e) {
            throw SluiceException.usage("Cannot make a file in the system's temporary folder: " + e.getMessage());
        }
    }

    private void deleteLocalJar() {
        if (localJar != null) {
            mailbox.store().delete(List.of(localJar.toString()));
        }
    }

    private void put(String path, byte[] content) {
        try (OutputFile file = mailbox.store().create(path, new MemoryPool(Long.MAX_VALUE))) {
            file.write(content, 0, content.length);
            Parallel.await(file.finish());
        }
    }

    /** Spark's version and the application's id, once it has replied. */
    public Map<String, String> facts() {
        return facts;
    }

    /**
     * Gives the paths of the files that Spark wrote, within the request's folder and in the order of their rows.
     *
     * @param check is called while waiting, and throws to give up
     */
    public List<String> compute(Request request, Runnable check) {
        String replyPath = mailbox.path() + "reply-" + requests;
        send(request.properties());
        Duration pause = mailbox.store().isRemote(replyPath) ? REMOTE_POLL : LOCAL_POLL;
        while (true) {
            boolean ended = process.awaitEnd(pause);
            check.run();
            Optional<Store.Content> reply = mailbox.store().get(replyPath);
            if (reply.isPresent()) {
                return filesIn(reply.get().bytes());
            }
            // Some clusters give exit code 0 whatever happened, so only a reply counts.
            if (ended) {
                throw new SluiceException(
                        ErrorKind.TRY_AGAIN,
                        "spark-submit ended with exit code " + process.exitCode()
                                + " before Spark had answered. See its lines in the log. It must wait for the application, and the cluster must be able to read and write "
                                + mailbox.path());
            }
        }
    }

    private void send(Properties request) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            request.store(bytes, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        put(mailbox.path() + "request-" + requests++, bytes.toByteArray());
    }

    private List<String> filesIn(byte[] bytes) {
        Properties reply = new Properties();
        try {
            reply.load(new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (facts.isEmpty()) {
            facts.put("version", reply.getProperty("version"));
            facts.put("application_id", reply.getProperty("application"));
            LoggerFactory.getLogger(Application.class)
                    .info("Spark {} answered as {}", facts.get("version"), facts.get("application_id"));
        }
        if (reply.containsKey("failure")) {
            throw new SluiceException(
                    ErrorKind.valueOf(reply.getProperty("failure")), "Spark failed: " + reply.getProperty("message"));
        }
        return reply.getProperty("files").lines().toList();
    }

    /** Lets it end in good order, so that its cluster shows a success. */
    public void dismiss() {
        send(new Properties());
        process.awaitEnd(TIME_TO_END);
    }

    /** Ends the processes on this machine. A driver elsewhere ends once it misses the attempt's marker. */
    public void end() {
        process.end();
        deleteLocalJar();
    }
}
