package dev.sluice.exec.join;

import dev.sluice.plan.Symbol;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Makes the output for the rows of one side that a join gives by themselves. It serves one thread. */
final class AloneRows {
    /** Gives the columns of some rows. */
    interface Columns {
        Batch gather(int[] rows, int count);
    }

    private final JoinSide.Alone alone;
    private final int[] sources;
    private final Vector[] columns;
    private final WordVector marks = new WordVector(Type.BOOLEAN, Batch.MAX_ROWS);
    private final int[] rows = new int[Batch.MAX_ROWS];

    /** {@code present} names the columns that it will be given. */
    AloneRows(JoinSide.Alone alone, List<Symbol> present, List<Symbol> outputs) {
        this.alone = alone;
        sources = outputs.stream().mapToInt(present::indexOf).toArray();
        columns = new Vector[sources.length];
        Arrays.setAll(
                columns,
                i -> alone == JoinSide.Alone.MARKED
                        ? marks
                        : DictionaryVector.constant(Value.ofNull(outputs.get(i).type())));
    }

    /** Looks at the rows from {@code from} up to {@code to}, at most a batch. */
    void emit(boolean[] matched, int from, int to, Columns source, Consumer<Batch> consumer) {
        int count = 0;
        for (int row = from; row < to; row++) {
            rows[count] = row;
            marks.words()[count] = matched[row] ? 1 : 0;
            count += alone == JoinSide.Alone.MARKED || matched[row] == (alone == JoinSide.Alone.MATCHED) ? 1 : 0;
        }
        if (count > 0) {
            Batch kept = source.gather(rows, count);
            for (int i = 0; i < sources.length; i++) {
                columns[i] = sources[i] >= 0 ? kept.column(sources[i]) : columns[i];
            }
            consumer.accept(new Batch(columns, count));
        }
    }
}
