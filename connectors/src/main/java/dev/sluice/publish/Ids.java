package dev.sluice.publish;

import dev.sluice.output.WorkFolder;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Names that differ between runs. They need not be secret, and a secure generator is slow to start. */
final class Ids {
    private static final int DIGITS = 16;

    private Ids() {}

    /** Sixteen hex digits. */
    static String next() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    /** The attempt in the name of a marker, a staged file, an upload's note, or a work folder with its slash. */
    static Optional<String> attemptOf(String name) {
        boolean starts = name.length() > DIGITS && name.chars().limit(DIGITS).allMatch(HexFormat::isHexDigit);
        return starts
                        && (name.endsWith(".alive")
                                || name.endsWith(".staged")
                                || name.endsWith(UploadNote.SUFFIX)
                                || name.endsWith(WorkFolder.SUFFIX))
                ? Optional.of(name.substring(0, DIGITS))
                : Optional.empty();
    }

    /** A COPY's id starts with its attempt. */
    static String attemptOfCopy(String copyId) {
        return copyId.substring(0, DIGITS);
    }

    static String uuid() {
        long version4 = (ThreadLocalRandom.current().nextLong() & ~0xF000L) | 0x4000L;
        long variant2 = (ThreadLocalRandom.current().nextLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(version4, variant2).toString();
    }
}
