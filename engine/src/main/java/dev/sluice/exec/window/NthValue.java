package dev.sluice.exec.window;

import dev.sluice.plan.Plan;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code first_value}, {@code last_value} and {@code nth_value}. */
final class NthValue extends FrameEvaluator {
    private final boolean last;
    private final @Nullable PagedColumn numbers;
    private final long[] rows = new long[Batch.MAX_ROWS];

    NthValue(WindowCall call, List<Plan.SortKey> order, Chunk chunk) {
        super(call, order, chunk);
        last = call.function().kind() == WindowFunction.Kind.LAST_VALUE;
        numbers = call.arguments().size() > 1 ? chunk.column(call.arguments().get(1)) : null;
    }

    @Override
    public Vector evaluate(Places places) {
        if (numbers == null) {
            return super.evaluate(places);
        }
        // Rows that share a frame may still ask for different rows of it.
        frames.find(places);
        WordVector number = (WordVector) numbers.page(places.first);
        for (int i = 0; i < places.count; i++) {
            rows[i] = number.isNull(i) ? PagedColumn.NO_ROW : frames.row(frames.ids[i], number.words()[i] - 1);
        }
        return counted.values().gatherOrNull(rows, places.count, result);
    }

    @Override
    void evaluateFrames() {
        for (int frame = 0; frame < frames.count; frame++) {
            rows[frame] = frames.row(frame, last ? frames.size(frame) - 1 : 0);
        }
        counted.values().gatherOrNull(rows, frames.count, result);
    }
}
