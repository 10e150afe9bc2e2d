package dev.sluice.report;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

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

    /** Java can tell this only of input and output together, but Linux names the device behind a stream. */
    public static boolean errorIsTerminal() {
        try {
            String device = Path.of("/dev/fd/2").toRealPath().toString();
            boolean unresolved = device.equals("/dev/fd/2");
            return !"dumb".equals(System.getenv("TERM"))
                    && (unresolved
                            ? Optional.ofNullable(System.console())
                                    .filter(Console::isTerminal)
                                    .isPresent()
                            : device.matches("/dev/(pts/|tty).*"));
        } catch (IOException pipeOrSocket) {
            return false;
        }
    }

    public static void error(String line) {
        System.err.println(line);
    }
}
