package dev.sluice.evaluate;

import dev.sluice.function.ScalarKernel;
import dev.sluice.key.KeyTable;
import dev.sluice.memory.MemoryPool;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.List;

/** IN over constants, as a lookup whose cost does not grow with the list. */
final class InListKernel implements ScalarKernel {
    private final KeyTable.Finder finder;
    private final boolean listHasNull;
    private final int[] ids = new int[Batch.MAX_ROWS];

    InListKernel(Type type, List<Value> list) {
        // The table is as large as the SQL text, not the data, and so is outside the budget like the plan itself.
        KeyTable table = new KeyTable(List.of(type), new MemoryPool(Long.MAX_VALUE).open("an IN list"));
        FlatVector entries = FlatVector.allocate(type);
        for (int first = 0; first < list.size(); first += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, list.size() - first);
            entries.reset();
            for (int i = 0; i < count; i++) {
                entries.set(i, list.get(first + i));
            }
            table.add(new Vector[] {entries}, count, ids);
        }
        finder = table.newFinder();
        listHasNull = list.stream().anyMatch(Value::isNull);
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        finder.find(arguments, count, ids);
        long[] words = ((WordVector) result).words();
        for (int i = 0; i < count; i++) {
            words[i] = ids[i] == KeyTable.NOT_FOUND ? 0 : 1;
        }
        if (listHasNull || arguments[0].mayHaveNulls()) {
            boolean[] nulls = result.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] = arguments[0].isNull(i) || (listHasNull && words[i] == 0);
            }
        }
    }
}
