package dev.sluice.memory;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that a pool spills into, and how much of it may be used. */
public final class SpillSpace {
    private Path directory = Path.of(System.getProperty("java.io.tmpdir"));
    private long limit = Long.MAX_VALUE;
    private long used;
    private long peak;
    private long written;

    SpillSpace() {}

    public synchronized Path directory() {
        return directory;
    }

    /** Makes the folder if need be and tries it, so that a job does not learn of a bad one at its first spill. */
    public void setDirectory(Path folder) {
        try {
            Files.createDirectories(folder);
            Files.delete(newFileIn(folder));
        } catch (IOException e) {
            throw new SluiceException(
                    ErrorKind.USAGE,
                    "Cannot write to the temporary folder " + folder + " (" + e + "). Name another with --temp-dir",
                    e);
        }
        synchronized (this) {
            directory = folder;
        }
    }

    public synchronized long limit() {
        return limit;
    }

    public synchronized void setLimit(long bytes) {
        limit = bytes;
    }

    public synchronized long used() {
        return used;
    }

    /** The most disk space that was in use at once. */
    public synchronized long peak() {
        return peak;
    }

    /** All bytes written so far. */
    public synchronized long written() {
        return written;
    }

    /** Only its owner can read it. */
    static Path newFileIn(Path folder) throws IOException {
        return Files.createTempFile(folder, "sluice-", ".spill");
    }

    synchronized boolean tryGrow(long bytes) {
        if (bytes > limit - used) {
            return false;
        }
        used += bytes;
        peak = Math.max(peak, used);
        return true;
    }

    synchronized void shrink(long bytes) {
        used -= bytes;
    }

    synchronized void countWritten(long bytes) {
        written += bytes;
    }
}
