package dev.sluice.rows;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.WordArray;
import org.jspecify.annotations.Nullable;

/** A word for each row of a column, which can be packed once the column is complete. */
final class WordColumn {
    private final MemoryAccount memory;
    private final WordArray words;
    private @Nullable PackedWords packed;
    private int size;

    WordColumn(MemoryAccount memory) {
        this.memory = memory;
        words = new WordArray(memory);
    }

    void append(long[] from, int count) {
        words.write(size, from, count);
        size += count;
    }

    void gather(int[] rows, int count, long[] into) {
        if (packed != null) {
            packed.gather(rows, count, into);
        } else {
            words.gather(rows, count, into);
        }
    }

    void compact() {
        packed = PackedWords.from(words, size, memory);
    }

    long bytes() {
        return packed != null ? packed.bytes() : words.bytes();
    }

    void clear() {
        if (packed != null) {
            packed.clear();
        }
        packed = null;
        words.clear();
        size = 0;
    }
}
