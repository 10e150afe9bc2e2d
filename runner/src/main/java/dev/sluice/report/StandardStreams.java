package dev.sluice.report;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output as a stream that reports its errors, which {@code System.out} hides, and standard error. */
public final class StandardStreams {
    private static final int BUFFER_BYTES = 64 * 1024;

    private StandardStreams() {}

    /** The caller flushes it, and does not close it. */
    static OutputStream output() {
        return new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), BUFFER_BYTES);
    }

    static SluiceException cannotWrite(IOException cause) {
        return new SluiceException(ErrorKind.STOPPED, "Cannot write to standard output: " + cause.getMessage(), cause);
    }

    public static void error(String line) {
        System.err.println(line);
    }
}
