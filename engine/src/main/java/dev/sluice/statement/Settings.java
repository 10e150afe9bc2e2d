package dev.sluice.statement;

import dev.sluice.function.zone.Zone;
import java.time.Instant;

/**
 * What a session starts with, and what SET changes. Its memory limit is its pool's.
 *
 * @param startTime what {@code now()} gives throughout the job
 * @param tempDirectory where to spill at first, or empty for the system's temporary folder. SET changes this and {@code
 *     maxTempBytes} in the pool's spill space.
 * @param preserveOrder whether a COPY without ORDER BY keeps the order of its input
 * @param optimize false turns off pruning and the optional rules, which must change no result
 */
public record Settings(
        Instant startTime,
        int threads,
        String tempDirectory,
        long maxTempBytes,
        boolean preserveOrder,
        boolean progressBar,
        boolean optimize,
        Zone zone) {
    public static final int MAX_THREADS = 1024;

    /** The defaults for a job that starts now. */
    public static Settings defaults(int threads) {
        return new Settings(Instant.now(), threads, "", Long.MAX_VALUE, true, true, true, Zone.UTC);
    }

    public Settings withStartTime(Instant time) {
        return new Settings(time, threads, tempDirectory, maxTempBytes, preserveOrder, progressBar, optimize, zone);
    }

    public Settings withThreads(int count) {
        return new Settings(startTime, count, tempDirectory, maxTempBytes, preserveOrder, progressBar, optimize, zone);
    }

    public Settings withTemp(String directory, long maxBytes) {
        return new Settings(startTime, threads, directory, maxBytes, preserveOrder, progressBar, optimize, zone);
    }

    public Settings withPreserveOrder(boolean on) {
        return new Settings(startTime, threads, tempDirectory, maxTempBytes, on, progressBar, optimize, zone);
    }

    public Settings withProgressBar(boolean on) {
        return new Settings(startTime, threads, tempDirectory, maxTempBytes, preserveOrder, on, optimize, zone);
    }

    public Settings withZone(Zone newZone) {
        return new Settings(
                startTime, threads, tempDirectory, maxTempBytes, preserveOrder, progressBar, optimize, newZone);
    }

    public Settings withOptimize(boolean on) {
        return new Settings(startTime, threads, tempDirectory, maxTempBytes, preserveOrder, progressBar, on, zone);
    }
}
