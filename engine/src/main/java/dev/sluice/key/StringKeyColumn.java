package dev.sluice.key;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.EntryCache;
import dev.sluice.rows.StringIndex;
import dev.sluice.rows.StringList;
import dev.sluice.rows.StringReader;
import dev.sluice.type.Type;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;

/** Strings become ids, so that the table compares only words and a dictionary's entries are looked up once. */
final class StringKeyColumn implements KeyColumn {
    private final Type type;
    private final StringList strings;
    private final StringIndex index;

    StringKeyColumn(Type type, MemoryAccount memory) {
        this.type = type;
        strings = new StringList(memory);
        index = new StringIndex(strings, memory);
    }

    @Override
    public int laneCount() {
        return 1;
    }

    @Override
    public Encoder newEncoder(LaneWords[] lanes, boolean adding) {
        EntryCache entries = new EntryCache();
        EntryCache.Mapping idOf = adding ? this::findOrAdd : this::find;
        return new Encoder() {
            @Override
            public void encode(Vector vector, int count) {
                if (vector instanceof DictionaryVector) {
                    entries.map(vector, count, idOf, lanes[0].fill());
                } else {
                    index.idsOf(vector, count, adding, lanes[0].fill());
                }
            }

            @Override
            public void forget() {
                entries.forget();
            }
        };
    }

    private long findOrAdd(FlatVector values, int row) {
        BytesVector text = (BytesVector) values;
        return text.isNull(row)
                ? strings.addNull()
                : index.findOrAdd(text.data(), text.starts()[row], text.lengths()[row]);
    }

    private long find(FlatVector values, int row) {
        BytesVector text = (BytesVector) values;
        return text.isNull(row) ? strings.nullId() : index.find(text.data(), text.starts()[row], text.lengths()[row]);
    }

    @Override
    public Decoder newDecoder(LaneWords[] lanes) {
        StringReader reader = new StringReader(strings, type);
        return (_, count, tableSize) -> reader.read(lanes[0].words(count), count, tableSize);
    }

    @Override
    public long bytes() {
        return strings.bytes() + index.bytes();
    }

    @Override
    public void clear() {
        strings.clear();
        index.clear();
    }
}
