package dev.sluice.publish;

import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Names that differ between runs. They need not be secret, and a secure generator is slow to start. */
final class Ids {
    private Ids() {}

    /** Sixteen hex digits. */
    static String next() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    static String uuid() {
        long version4 = (ThreadLocalRandom.current().nextLong() & ~0xF000L) | 0x4000L;
        long variant2 = (ThreadLocalRandom.current().nextLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(version4, variant2).toString();
    }
}
