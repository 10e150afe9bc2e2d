package dev.sluice.parquet.decode;

import dev.sluice.error.SluiceException;

/** The error for bytes that break the format. Whoever knows the file, column and row group adds them. */
final class Corrupt {
    private Corrupt() {}

    static SluiceException page(String cause) {
        return SluiceException.data("corrupt page: " + cause);
    }

    static void unless(boolean sound, String cause) {
        if (!sound) {
            throw page(cause);
        }
    }
}
