package dev.sluice.exec.window;

import dev.sluice.plan.Plan;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import java.util.List;

/** The values of one frame after another, in order of value. Each is given as a row of {@link CountedRows} that has it. */
sealed interface FrameValues permits SortedValues, SlidingValues {
    static FrameValues of(WindowCall call, List<Plan.SortKey> order, CountedRows counted, Frames frames, Chunk chunk) {
        boolean isMode = call.function().kind() == WindowFunction.Kind.MODE;
        boolean sorted = call.frame().isWhole()
                && !order.isEmpty()
                && order.getFirst().column().equals(call.arguments().getFirst())
                && (isMode || !order.getFirst().descending());
        return sorted
                ? new SortedValues(counted, frames)
                : new SlidingValues(counted, frames, isMode, chunk.cache().memory());
    }

    /** Called for each page of frames. */
    default void begin() {}

    void moveTo(int frame);

    /** The value at a place from 0. */
    long atPlace(long place);

    /** The first of the most frequent values. The frame is not empty. */
    long mostFrequent();

    /** The chunk is done. */
    default void release() {}
}
