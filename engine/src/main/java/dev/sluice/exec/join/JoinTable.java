package dev.sluice.exec.join;

import dev.sluice.evaluate.Projection;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.key.KeyTable;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.WordArray;
import dev.sluice.plan.Symbol;
import dev.sluice.rows.RowBuffer;
import dev.sluice.vector.Batch;
import java.util.List;

/**
 * The build side of a join. While keys are unique, as a dimension's are, a key's id is its row. Otherwise the rows are
 * grouped by key at the end, so that a key's rows are one run and a probe follows no chain.
 */
public final class JoinTable implements Sink {
    private final JoinSpec spec;
    private final MemoryAccount memory;
    private final KeyTable keys;
    private final RowBuffer payload;
    private final int[] ids = new int[Batch.MAX_ROWS];

    /** The key of each row from the first repeated key on. */
    private final WordArray laterKeys;

    private int uniqueRows;
    private int[] runStarts = {};
    private int[] rowsByKey = {};

    public JoinTable(JoinSpec spec, MemoryAccount memory) {
        this.spec = spec;
        this.memory = memory;
        keys = new KeyTable(Symbol.typesOf(spec.build().keys()), memory);
        payload = new RowBuffer(Symbol.typesOf(spec.payload()), memory);
        laterKeys = new WordArray(memory);
    }

    @Override
    public Receiver newReceiver() {
        Projection keyColumns = new Projection(spec.build().keys(), spec.build().layout());
        Projection payloadColumns =
                new Projection(List.copyOf(spec.payload()), spec.build().layout());
        return batch -> add(keyColumns.apply(batch), payloadColumns.apply(batch));
    }

    private synchronized void add(Batch keyColumns, Batch payloadColumns) {
        int first = payload.size();
        int count = keyColumns.size();
        payload.append(payloadColumns);
        keys.add(keyColumns.columns(), count, ids);
        if (keys.size() == payload.size()) {
            uniqueRows = payload.size();
            return;
        }
        laterKeys.ensureCapacity(payload.size() - uniqueRows);
        for (int i = 0; i < count; i++) {
            laterKeys.set(first - uniqueRows + i, ids[i]);
        }
    }

    @Override
    public void finish(Workers workers) {
        if (hasUniqueKeys()) {
            return;
        }
        runStarts = memory.ints(keys.size() + 1);
        rowsByKey = memory.ints(rowCount());
        for (int row = 0; row < rowCount(); row++) {
            runStarts[keyOf(row)]++;
        }
        for (int key = 1; key < runStarts.length; key++) {
            runStarts[key] += runStarts[key - 1];
        }
        for (int row = rowCount() - 1; row >= 0; row--) {
            rowsByKey[--runStarts[keyOf(row)]] = row;
        }
        laterKeys.clear();
    }

    private int keyOf(int row) {
        return row < uniqueRows ? row : (int) laterKeys.get(row - uniqueRows);
    }

    int rowCount() {
        return payload.size();
    }

    boolean hasUniqueKeys() {
        return uniqueRows == payload.size();
    }

    KeyTable keys() {
        return keys;
    }

    RowBuffer payload() {
        return payload;
    }

    /** Where each key's run starts in {@link #rowsByKey()}; the next key's start is its end. Only with repeated keys. */
    int[] runStarts() {
        return runStarts;
    }

    int[] rowsByKey() {
        return rowsByKey;
    }
}
