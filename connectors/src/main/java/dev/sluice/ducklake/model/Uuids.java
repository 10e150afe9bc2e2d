package dev.sluice.ducklake.model;

import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** UUIDs of version 7, which start with the time. They need not be secret, and a secure generator is slow to start. */
public final class Uuids {
    private static final AtomicInteger COUNTER =
            new AtomicInteger(ThreadLocalRandom.current().nextInt());

    private Uuids() {}

    public static String next() {
        return endingIn(ThreadLocalRandom.current().nextLong());
    }

    /** With these as its last 62 bits. The rest differs among all that this process makes, up to 4,096 a millisecond. */
    public static String endingIn(long bits) {
        long high = System.currentTimeMillis() << 16 | 0x7000 | (COUNTER.getAndIncrement() & 0xFFF);
        return new UUID(high, (bits & (-1L >>> 2)) | Long.MIN_VALUE).toString();
    }
}
