package dev.sluice.memory;

import java.util.List;

/** Sizes as messages and plans show them. */
public final class ByteSizes {
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private ByteSizes() {}

    public static String text(long bytes) {
        if (bytes < 1024) {
            return bytes + " bytes";
        }
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        long tenths = Math.round(10.0 * (double) bytes / (double) (1L << (10 * unit)));
        return tenths / 10 + "." + tenths % 10 + " " + UNITS.get(unit - 1);
    }
}
