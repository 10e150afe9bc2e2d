package dev.sluice.error;

import org.jspecify.annotations.Nullable;

/** An error that the user can act on. Its message names the place, the cause and the way out. */
public final class SluiceException extends RuntimeException {
    private final ErrorKind kind;
    private transient @Nullable SqlPosition position;

    public SluiceException(ErrorKind kind, String message) {
        this(kind, message, null);
    }

    public SluiceException(ErrorKind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static SluiceException usage(String message) {
        return new SluiceException(ErrorKind.USAGE, message);
    }

    public static SluiceException unsupported(String feature) {
        return usage(feature + " is not supported");
    }

    public static SluiceException data(String message) {
        return new SluiceException(ErrorKind.DATA, message);
    }

    /** For a thread that was interrupted while it waited. */
    public static SluiceException stopped(InterruptedException cause) {
        return new SluiceException(ErrorKind.STOPPED, "The statement was stopped", cause);
    }

    /** Attaches the place in the SQL text, unless a more exact one is attached already. */
    public SluiceException at(@Nullable SqlPosition place) {
        if (position == null) {
            position = place;
        }
        return this;
    }

    public ErrorKind kind() {
        return kind;
    }

    public @Nullable SqlPosition position() {
        return position;
    }
}
