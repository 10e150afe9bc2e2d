package dev.sluice.exec.write;

import dev.sluice.rows.RowBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** Some rows of a buffer that is no longer appended to. The buffer is cleared when all its slices are released. */
record Slice(RowBuffer buffer, AtomicInteger users, int first, int rows, long bytes) {
    static Slice of(RowBuffer buffer) {
        return new Slice(buffer, new AtomicInteger(1), 0, buffer.size(), buffer.bytes());
    }

    /** A further slice, with the first rows of this one. */
    Slice head(int count) {
        users.incrementAndGet();
        return new Slice(buffer, users, first, count, bytes * count / rows);
    }

    /** Replaces this slice with what follows its head. */
    Slice after(Slice head) {
        return new Slice(buffer, users, first + head.rows, rows - head.rows, bytes - head.bytes);
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            buffer.clear();
        }
    }
}
