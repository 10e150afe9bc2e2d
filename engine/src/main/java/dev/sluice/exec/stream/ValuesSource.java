package dev.sluice.exec.stream;

import dev.sluice.evaluate.Evaluators;
import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.plan.Plan;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;

/** The rows of a VALUES list, a batch a morsel. */
public final class ValuesSource extends NumberedSource {
    private final Plan.Values values;

    public ValuesSource(Plan.Values values) {
        this.values = values;
    }

    @Override
    protected int morselCount() {
        return Math.ceilDiv(values.rows().size(), Batch.MAX_ROWS);
    }

    @Override
    protected MorselReader newMorselReader() {
        return (morsel, consumer) -> {
            int first = morsel * Batch.MAX_ROWS;
            int count = Math.min(Batch.MAX_ROWS, values.rows().size() - first);
            Vector[] columns = new Vector[values.outputs().size()];
            for (int column = 0; column < columns.length; column++) {
                FlatVector vector =
                        FlatVector.allocate(values.outputs().get(column).type(), count);
                for (int row = 0; row < count; row++) {
                    vector.set(
                            row,
                            Evaluators.constant(values.rows().get(first + row).get(column)));
                }
                columns[column] = vector;
            }
            consumer.accept(new Batch(columns, count));
        };
    }
}
