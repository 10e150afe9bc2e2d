package dev.sluice.exec.join;

import dev.sluice.plan.Symbol;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Makes a join's output from the rows of one side alone, with NULL in the other side's columns. */
final class NullPadding {
    private final int[] sources;
    private final Vector[] columns;

    NullPadding(List<Symbol> present, List<Symbol> outputs) {
        sources = outputs.stream().mapToInt(present::indexOf).toArray();
        columns = new Vector[sources.length];
        Arrays.setAll(
                columns,
                i -> DictionaryVector.constant(Value.ofNull(outputs.get(i).type())));
    }

    Batch pad(Batch rows) {
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] >= 0) {
                columns[i] = rows.column(sources[i]);
            }
        }
        return new Batch(columns, rows.size());
    }

    /** Lists the rows of a range that are not flagged, and tells how many there are. */
    static int unmatched(boolean[] matched, int from, int to, int[] into) {
        int count = 0;
        for (int row = from; row < to; row++) {
            into[count] = row;
            count += matched[row] ? 0 : 1;
        }
        return count;
    }
}
