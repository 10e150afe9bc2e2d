package dev.sluice.exec.window;

import dev.sluice.plan.Plan;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import dev.sluice.vector.Batch;
import dev.sluice.vector.WordVector;
import java.util.List;

/** {@code mode}, and {@code count(DISTINCT x)} over frames that slide. */
final class Frequencies extends FrameEvaluator {
    private final boolean isMode;
    private final FrameValues values;
    private final long[] rows = new long[Batch.MAX_ROWS];

    Frequencies(WindowCall call, List<Plan.SortKey> order, Chunk chunk) {
        super(call, order, chunk);
        isMode = call.function().kind() == WindowFunction.Kind.MODE;
        values = FrameValues.of(call, order, counted, frames, chunk);
    }

    @Override
    void evaluateFrames() {
        values.begin();
        for (int frame = 0; frame < frames.count; frame++) {
            values.moveTo(frame);
            if (isMode) {
                rows[frame] = frames.size(frame) == 0 ? PagedColumn.NO_ROW : values.mostFrequent();
            } else {
                ((WordVector) result).words()[frame] = ((SlidingValues) values).distinct();
            }
        }
        if (isMode) {
            counted.values().gatherOrNull(rows, frames.count, result);
        }
    }

    @Override
    public void release() {
        values.release();
    }
}
