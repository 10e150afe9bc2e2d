package dev.sluice.spark.submit;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running spark-submit, whose output goes to our log. */
final class SubmitProcess {
    private static final Logger LOG = LoggerFactory.getLogger(SubmitProcess.class);

    /** Leaves time to clean up within the grace that a stopped job has. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final Process process;
    private final Thread relay;

    SubmitProcess(ProcessBuilder builder) throws IOException {
        process = builder.start();
        process.getOutputStream().close();
        relay = Thread.ofPlatform().daemon().name("spark-output").start(this::relay);
    }

    private void relay() {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            lines.lines().forEach(line -> LOG.info("spark: {}", line));
        } catch (IOException | UncheckedIOException e) {
            LOG.debug("The output of spark-submit was closed", e);
        }
    }

    /** Tells whether it has ended within the time. */
    boolean awaitEnd(Duration time) {
        try {
            boolean ended = process.waitFor(time);
            if (ended) {
                // Its last words tell why.
                relay.join(Duration.ofSeconds(1));
            }
            return ended;
        } catch (InterruptedException e) {
            throw SluiceException.stopped(e);
        }
    }

    int exitCode() {
        return process.exitValue();
    }

    /** Ends it and all that it started, by force if need be. An interrupt does not cut that short. */
    void end() {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroy);
        awaitAll(all, PATIENCE);
        all.forEach(ProcessHandle::destroyForcibly);
        awaitAll(all, Duration.ofSeconds(2));
    }

    private static void awaitAll(List<ProcessHandle> processes, Duration time) {
        Parallel.settle(CompletableFuture.allOf(
                        processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .orTimeout(time.toMillis(), TimeUnit.MILLISECONDS));
    }
}
