package dev.sluice.evaluate;

import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;

/** AND and OR, in three-valued logic. Each operand sees only the rows that the earlier ones left open. */
final class LogicEvaluator implements Evaluator {
    /** The operand value that settles a row: false for AND, true for OR. */
    private final long decisive;

    private final SubsetEvaluator[] operands;
    private final WordVector result = new WordVector(Type.BOOLEAN, Batch.MAX_ROWS);
    private final OpenRows open = new OpenRows();

    LogicEvaluator(boolean decisive, SubsetEvaluator[] operands) {
        this.decisive = decisive ? 1 : 0;
        this.operands = operands;
    }

    @Override
    public Vector evaluate(Batch batch) {
        result.reset();
        Arrays.fill(result.words(), 0, batch.size(), decisive ^ 1);
        open.reset(batch.size());
        for (int i = 0; i < operands.length && open.count() > 0; i++) {
            settle(operands[i].evaluate(batch, open.rows(), open.count()));
        }
        for (int row = 0; result.mayHaveNulls() && row < batch.size(); row++) {
            result.writableNulls()[row] &= result.words()[row] != decisive;
        }
        return result;
    }

    private void settle(Vector operand) {
        WordVector values = (WordVector) operand.values();
        long[] operandWords = values.words();
        long[] words = result.words();
        int[] ids = operand.ids();
        int[] rows = open.rows();
        int[] stillOpen = open.next();
        int kept = 0;
        for (int i = 0; i < open.count(); i++) {
            long word = operandWords[ids[i]];
            if (values.isNull(ids[i])) {
                result.setNull(rows[i]);
                word = decisive ^ 1;
            }
            words[rows[i]] = word;
            stillOpen[kept] = rows[i];
            kept += (int) (word ^ decisive);
        }
        open.advance(kept);
    }
}
