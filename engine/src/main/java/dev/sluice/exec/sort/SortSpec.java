package dev.sluice.exec.sort;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * What the phases of one sort share. Its rows carry their morsel's number as a last column, which breaks ties between
 * the runs of different workers.
 *
 * @param types of the input's columns
 * @param runBytes the most that a worker sorts at once
 */
record SortSpec(List<Type> types, List<SortColumn> keys, long limit, long runBytes, MemoryAccount memory) {
    RowBuffer newBuffer() {
        List<Type> withMorsel = new ArrayList<>(types);
        withMorsel.add(Type.INTEGER);
        return new RowBuffer(withMorsel, memory);
    }

    List<SortColumn> keysThenMorsel() {
        List<SortColumn> all = new ArrayList<>(keys);
        all.add(new SortColumn(types.size(), false, false));
        return all;
    }
}
