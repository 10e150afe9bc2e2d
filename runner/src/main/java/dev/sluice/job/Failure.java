package dev.sluice.job;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.report.Sizing;
import dev.sluice.sql.ErrorText;
import org.jspecify.annotations.Nullable;

/** How a job or a statement ended badly. It has no kind if the fault is ours. */
public record Failure(@Nullable ErrorKind kind, String message, Throwable cause) {
    private static final int BUG = 70;

    /** {@code stopRequested} outranks the error, since whatever was interrupted reports that in its own way. */
    public static Failure of(Throwable error, boolean stopRequested) {
        if (stopRequested) {
            return new Failure(ErrorKind.STOPPED, "Stopped by a signal or a cancellation", error);
        }
        if (error instanceof SluiceException known) {
            return new Failure(known.kind(), ErrorText.of(known), error);
        }
        if (error instanceof OutOfMemoryError) {
            return new Failure(ErrorKind.MEMORY, "Out of memory. Raise --memory, or lower --threads", error);
        }
        return new Failure(null, "This is a bug in Sluice: " + error, error);
    }

    /** With what was measured and where to run instead, if memory or spill space ran out. */
    Failure advised(Sizing sizing) {
        return kind == ErrorKind.MEMORY && !sizing.message().isEmpty()
                ? new Failure(kind, message + "\n  " + sizing.message(), cause)
                : this;
    }

    public int exitCode() {
        return kind == null ? BUG : exitCodeOf(kind);
    }

    private static int exitCodeOf(ErrorKind kind) {
        return switch (kind) {
            case USAGE -> 2;
            case CHECK -> 3;
            case DATA -> 4;
            case MEMORY -> 5;
            case TRY_AGAIN -> 75;
            case STOPPED -> 143;
        };
    }
}
