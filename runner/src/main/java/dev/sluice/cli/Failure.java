package dev.sluice.cli;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.report.StandardStreams;
import dev.sluice.sql.ErrorText;
import org.jspecify.annotations.Nullable;

/** How a command ended badly. {@code bug} is there when the fault is ours, and so a stack trace helps. */
record Failure(int exitCode, String message, @Nullable Throwable bug) {
    private static final int BUG = 70;

    static Failure of(Throwable error) {
        if (StopSignal.wasRaised()) {
            // Whatever was interrupted reports that in its own way.
            return new Failure(exitCodeOf(ErrorKind.STOPPED), "Stopped by a signal", null);
        }
        if (error instanceof SluiceException known) {
            return new Failure(exitCodeOf(known.kind()), ErrorText.of(known), null);
        }
        if (error instanceof OutOfMemoryError) {
            return new Failure(exitCodeOf(ErrorKind.MEMORY), "Out of memory. Raise --memory, or lower --threads", null);
        }
        return new Failure(BUG, "This is a bug in Sluice: " + error, error);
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

    Failure print() {
        StandardStreams.error("Error: " + message);
        if (bug != null) {
            bug.printStackTrace(System.err);
        }
        return this;
    }
}
