package dev.sluice.rows;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;

/** A column of string ids. While it has few distinct strings it stores each once, and reads back with a dictionary. */
final class StringColumn implements ColumnBuffer {
    /** Strings that arrive without a dictionary cost a lookup a row, so the search for repeats is given up sooner. */
    private static final int MAX_DISTINCT_PLAIN = 4096;

    private final Type type;
    private final StringList strings;
    private final StringIndex index;
    private final WordColumn ids;
    private final EntryCache entries = new EntryCache();
    private final EntryCache.Mapping store = this::store;
    private boolean seekRepeats;
    private int size;

    StringColumn(Type type, MemoryAccount memory) {
        this.type = type;
        strings = new StringList(memory);
        index = new StringIndex(strings, memory);
        ids = new WordColumn(memory);
    }

    @Override
    public void append(Vector vector, int count) {
        seekRepeats = strings.size()
                < (vector instanceof DictionaryVector ? StringReader.MAX_DICTIONARY_SIZE : MAX_DISTINCT_PLAIN);
        long[] words = Scratch.words();
        entries.map(vector, count, store, words);
        ids.append(words, count);
        size += count;
    }

    @Override
    public void compact() {
        index.clear();
        ids.compact();
    }

    private long store(FlatVector values, int row) {
        if (values.isNull(row)) {
            return strings.addNull();
        }
        BytesVector text = (BytesVector) values;
        int start = text.starts()[row];
        int length = text.lengths()[row];
        return seekRepeats ? index.findOrAdd(text.data(), start, length) : strings.add(text.data(), start, length);
    }

    @Override
    public Reader newReader() {
        StringReader reader = new StringReader(strings, type);
        return (rows, count) -> {
            long[] words = Scratch.words();
            ids.gather(rows, count, words);
            return reader.read(words, count, size);
        };
    }

    @Override
    public long bytes() {
        return strings.bytes() + index.bytes() + ids.bytes();
    }

    @Override
    public void clear() {
        strings.clear();
        index.clear();
        ids.clear();
        entries.forget();
        size = 0;
    }
}
