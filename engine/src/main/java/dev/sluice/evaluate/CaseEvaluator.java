package dev.sluice.evaluate;

import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;

/** CASE: each condition sees only the rows still open, and each result only the rows that chose it. */
final class CaseEvaluator implements Evaluator {
    private final SubsetEvaluator[] parts;
    private final FlatVector result;
    private final OpenRows open = new OpenRows();
    private final int[] places = new int[Batch.MAX_ROWS];
    private final int[] chosen = new int[Batch.MAX_ROWS];

    CaseEvaluator(Type type, SubsetEvaluator[] parts) {
        this.parts = parts;
        result = FlatVector.allocate(type);
    }

    @Override
    public Vector evaluate(Batch batch) {
        result.reset();
        open.reset(batch.size());
        for (int i = 0; i + 1 < parts.length && open.count() > 0; i += 2) {
            Vector condition = parts[i].evaluate(batch, open.rows(), open.count());
            int count = Booleans.selectTrue(condition, open.count(), places);
            open.close(places, count, chosen);
            fill(parts[i + 1], batch, chosen, count);
        }
        fill(parts[parts.length - 1], batch, open.rows(), open.count());
        return result;
    }

    private void fill(SubsetEvaluator branch, Batch batch, int[] rows, int count) {
        if (count > 0) {
            Vector values = branch.evaluate(batch, rows, count);
            result.copy(values.values(), values.ids(), rows, count);
        }
    }
}
