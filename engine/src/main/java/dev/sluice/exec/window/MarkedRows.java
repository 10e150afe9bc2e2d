package dev.sluice.exec.window;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.Consumer;

/** One morsel's rows in a spool, with a bit for each that is to be dropped. */
final class MarkedRows {
    private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);

    private final RowSpool spool;
    private final MemoryAccount memory;
    private long[] dropped = {};

    MarkedRows(List<Type> types, MemoryAccount memory) {
        spool = new RowSpool(types, memory);
        this.memory = memory;
    }

    long size() {
        return spool.rows();
    }

    void append(Batch batch) {
        spool.append(batch);
    }

    /** No more rows will come. */
    void seal() {
        spool.seal();
        dropped = memory.words(Math.toIntExact(Math.ceilDiv(size(), Long.SIZE)));
    }

    /** Any thread may. */
    void drop(long row) {
        long _ = (long) WORDS.getAndBitwiseOr(dropped, (int) (row / Long.SIZE), 1L << row);
    }

    /** Hands over the rows that were not dropped, in order, and frees all. */
    void drain(SpoolReader reader, BatchSelector selector, Consumer<Batch> consumer) {
        int[] kept = new int[Batch.MAX_ROWS];
        reader.drain(spool, batch -> {
            int count = 0;
            for (int i = 0; i < batch.size(); i++) {
                long row = reader.batchStart() + i;
                kept[count] = i;
                count += (int) (~dropped[(int) (row / Long.SIZE)] >>> row & 1);
            }
            if (count > 0) {
                consumer.accept(count == batch.size() ? batch : selector.select(batch, kept, count));
            }
        });
        memory.free(dropped);
        dropped = new long[0];
    }
}
