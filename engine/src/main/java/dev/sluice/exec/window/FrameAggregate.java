package dev.sluice.exec.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.AggregateFunction;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Plan;
import dev.sluice.plan.WindowCall;
import dev.sluice.vector.Batch;
import java.util.List;

/**
 * An ordinary aggregate over frames, a page at a time. A frame that only extends the one before gets just its new rows,
 * and such chains are then summed up; any other gets its rows from the tree.
 */
final class FrameAggregate extends FrameEvaluator {
    /** A page of frames with fewer rows than this in all reads them one by one, which spares building the tree. */
    private static final int MAX_ROWS_WITHOUT_TREE = 8 * Batch.MAX_ROWS;

    private final States states;
    private final SegmentTree tree;

    /** An aggregate with ORDER BY must see its rows in order, and reads each only once anyway. */
    private final boolean inOrder;

    /** The first frame of each chain, and then the number of frames. */
    private final int[] chains = new int[Batch.MAX_ROWS + 1];

    private final int[] sources = new int[Batch.MAX_ROWS];
    private final int[] targets = new int[Batch.MAX_ROWS];

    FrameAggregate(WindowCall call, List<Plan.SortKey> order, Chunk chunk) {
        super(call, order, chunk);
        AggregateFunction function = requireNonNull(call.function().aggregate());
        states = new States(function, chunk.cache().memory());
        tree = new SegmentTree(function, states, counted, chunk.cache());
        inOrder = call.frame().unit() == Frame.Unit.ONCE;
    }

    @Override
    public void prepare() {
        super.prepare();
        tree.prepare();
    }

    @Override
    void evaluateFrames() {
        int chainCount = 0;
        long rows = 0;
        for (int frame = 0; frame < frames.count; frame++) {
            if (extendsPrevious(frame)) {
                rows += frames.ends[0][frame] - frames.ends[0][frame - 1];
            } else {
                rows += frames.size(frame);
                chains[chainCount++] = frame;
            }
        }
        chains[chainCount] = frames.count;
        if (rows > MAX_ROWS_WITHOUT_TREE && !inOrder) {
            tree.build();
        }
        states.reset(frames.count);
        addRows(chainCount);
        sumChains(chainCount);
        states.finish(frames.count, result);
    }

    private boolean extendsPrevious(int frame) {
        return frame > 0
                && !inOrder
                && frames.parts() == 1
                && frames.starts[0][frame] == frames.starts[0][frame - 1]
                && frames.ends[0][frame] >= frames.ends[0][frame - 1];
    }

    private void addRows(int chainCount) {
        for (int chain = 0; chain < chainCount; chain++) {
            int head = chains[chain];
            for (int part = 0; part < frames.parts(); part++) {
                tree.add(head, frames.starts[part][head], frames.ends[part][head]);
            }
            for (int frame = head + 1; frame < chains[chain + 1]; frame++) {
                tree.add(frame, frames.ends[0][frame - 1], frames.ends[0][frame]);
            }
        }
        tree.flush();
    }

    /** Brent and Kung's prefix sum: two merges for each state, in a logarithmic number of batches. */
    private void sumChains(int chainCount) {
        int distance = 1;
        while (mergeForward(chainCount, 2 * distance - 1, distance)) {
            distance *= 2;
        }
        for (distance /= 2; distance > 0; distance /= 2) {
            mergeForward(chainCount, 3 * distance - 1, distance);
        }
    }

    /** Into each chain's states from this place on, at twice the distance, merges the state that far before. */
    private boolean mergeForward(int chainCount, int firstPlace, int distance) {
        int count = 0;
        for (int chain = 0; chain < chainCount; chain++) {
            for (int frame = chains[chain] + firstPlace; frame < chains[chain + 1]; frame += 2 * distance) {
                sources[count] = frame - distance;
                targets[count++] = frame;
            }
        }
        if (count > 0) {
            states.merge(targets, states.export(sources, count), count);
        }
        return count > 0;
    }

    @Override
    public void release() {
        states.free();
    }
}
