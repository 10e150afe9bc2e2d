package dev.sluice.exec.sort;

import dev.sluice.memory.MemoryAccount;
import java.util.ArrayDeque;

/** Arrays of a word for each row, which one sorter uses again from sort to sort. */
final class WordArrays {
    private final MemoryAccount memory;
    private final ArrayDeque<long[]> idle = new ArrayDeque<>();

    WordArrays(MemoryAccount memory) {
        this.memory = memory;
    }

    /** Rounds a length up, so that the next sort of about this size fits the same arrays. */
    static int roomy(int length) {
        return Math.addExact(length, length / 8);
    }

    /** An array of at least this length, with arbitrary content. */
    long[] take(int length) {
        for (long[] words = idle.pollLast(); words != null; words = idle.pollLast()) {
            if (words.length >= length) {
                return words;
            }
            memory.free(words);
        }
        return memory.words(roomy(length));
    }

    void giveBack(long[] words) {
        idle.addLast(words);
    }

    void free() {
        idle.forEach(memory::free);
        idle.clear();
    }
}
