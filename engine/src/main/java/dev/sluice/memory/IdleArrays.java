package dev.sluice.memory;

import java.util.ArrayDeque;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Freed arrays, by length, waiting to be used again. The pool's lock guards it. */
final class IdleArrays<T> {
    private final int elementBytes;
    private final TreeMap<Integer, ArrayDeque<T>> byLength = new TreeMap<>();
    private long bytes;

    IdleArrays(int elementBytes) {
        this.elementBytes = elementBytes;
    }

    long bytes() {
        return bytes;
    }

    void keep(T array, int length) {
        byLength.computeIfAbsent(length, _ -> new ArrayDeque<>()).addLast(array);
        bytes += (long) length * elementBytes;
    }

    @Nullable
    T take(int length) {
        ArrayDeque<T> arrays = byLength.get(length);
        if (arrays == null) {
            return null;
        }
        if (arrays.size() == 1) {
            byLength.remove(length);
        }
        bytes -= (long) length * elementBytes;
        return arrays.removeLast();
    }

    /** Leaves one array to the collector. */
    void dropLargest() {
        take(byLength.lastKey());
    }
}
