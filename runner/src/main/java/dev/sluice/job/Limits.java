package dev.sluice.job;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.ByteSizes;
import dev.sluice.memory.SizeParser;
import dev.sluice.statement.Settings;
import java.util.Optional;

/**
 * What a job may use, and how that was decided.
 *
 * @param poolBytes the part of the memory limit that is for data
 */
public record Limits(long poolBytes, Settings settings, String description) {
    /** Below this the JVM leaves too little for data. */
    private static final long MIN_PROCESS_BYTES = 256_000_000;

    /** Of the heap: the rest is the young generation, and room for batches, plans and garbage, which the pool does not count. */
    private static final double POOL_SHARE = 0.65;

    /** What the pool does not count shrinks little with the heap. */
    private static final long MIN_UNCOUNTED_BYTES = 60 << 20;

    /** Each thread has batches, open blocks and codec state that cannot spill. */
    private static final long MIN_POOL_BYTES_PER_THREAD = 24 << 20;

    /** A setting's text, and the option or variable that gave it. */
    public record Given(String text, String source) {}

    public static Limits of(
            Optional<Given> memory, Optional<Given> threads, Optional<Given> tempDirectory, Optional<Given> maxTemp) {
        // The launcher has sized the heap for this limit, which it read from the same option or from the container.
        long heap = Runtime.getRuntime().maxMemory();
        long process = memory.map(Limits::size).orElse(Long.getLong("sluice.memory.limit", heap));
        String memorySource =
                memory.map(Given::source).orElse(System.getProperty("sluice.memory.source", "the JVM's heap"));
        if (process < MIN_PROCESS_BYTES) {
            throw SluiceException.usage("The memory limit of " + ByteSizes.text(process) + " (" + memorySource
                    + ") is under the 256MB that Sluice needs");
        }
        long usable = Math.min(heap, process);
        long poolBytes = Math.max(
                MIN_POOL_BYTES_PER_THREAD,
                Math.min((long) ((double) usable * POOL_SHARE), usable - MIN_UNCOUNTED_BYTES));
        int wanted =
                threads.map(Limits::threadCount).orElse(Runtime.getRuntime().availableProcessors());
        int threadCount = Math.clamp(poolBytes / MIN_POOL_BYTES_PER_THREAD, 1, wanted);
        String threadSource = threads.map(Given::source).orElse("the CPUs or CPU quota")
                + (threadCount < wanted ? ", which gives " + wanted + ", lowered to fit the memory" : "");
        Settings settings = Settings.defaults(threadCount)
                .withTemp(
                        tempDirectory.map(Given::text).orElse(""),
                        maxTemp.map(Limits::size).orElse(Long.MAX_VALUE));
        return new Limits(
                poolBytes,
                settings,
                "memory " + ByteSizes.text(process) + " (" + memorySource + "), " + threadCount + " threads ("
                        + threadSource + ")");
    }

    /** What its threads need, if there is nothing else to hold. */
    long leastPoolBytes() {
        return settings.threads() * MIN_POOL_BYTES_PER_THREAD;
    }

    /** For one of {@code count} jobs that run side by side. */
    Limits part(long bytes, int count) {
        long maxTemp = settings.maxTempBytes();
        return new Limits(
                bytes,
                settings.withTemp(settings.tempDirectory(), maxTemp == Long.MAX_VALUE ? maxTemp : maxTemp / count),
                description);
    }

    private static long size(Given given) {
        return SizeParser.parse(given.text(), given.source());
    }

    private static int threadCount(Given given) {
        int count = given.text().strip().matches("\\d{1,9}")
                ? Integer.parseInt(given.text().strip())
                : 0;
        if (count < 1 || count > Settings.MAX_THREADS) {
            throw SluiceException.usage(given.source() + " takes a whole number from 1 to " + Settings.MAX_THREADS
                    + ", not '" + given.text() + "'");
        }
        return count;
    }
}
