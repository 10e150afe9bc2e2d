package dev.sluice.evaluate;

import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;

/** COALESCE: each candidate sees only the rows for which all earlier ones were NULL. */
final class CoalesceEvaluator implements Evaluator {
    private final SubsetEvaluator[] candidates;
    private final FlatVector result;
    private final OpenRows open = new OpenRows();
    private final int[] places = new int[Batch.MAX_ROWS];
    private final int[] entries = new int[Batch.MAX_ROWS];
    private final int[] settled = new int[Batch.MAX_ROWS];

    CoalesceEvaluator(Type type, SubsetEvaluator[] candidates) {
        this.candidates = candidates;
        result = FlatVector.allocate(type);
    }

    @Override
    public Vector evaluate(Batch batch) {
        result.reset();
        open.reset(batch.size());
        for (int i = 0; i < candidates.length && open.count() > 0; i++) {
            Vector candidate = candidates[i].evaluate(batch, open.rows(), open.count());
            if (i == 0 && !candidate.values().mayHaveNulls()) {
                return candidate;
            }
            int count = selectUsable(candidate, i == candidates.length - 1);
            Rows.compose(candidate.ids(), places, count, entries);
            open.close(places, count, settled);
            result.copy(candidate.values(), entries, settled, count);
        }
        return result;
    }

    private int selectUsable(Vector candidate, boolean evenNull) {
        boolean[] nulls = candidate.values().nulls();
        int[] ids = candidate.ids();
        int count = 0;
        for (int i = 0; i < open.count(); i++) {
            places[count] = i;
            count += evenNull || !nulls[ids[i]] ? 1 : 0;
        }
        return count;
    }
}
