package dev.sluice.exec.window;

import dev.sluice.error.SluiceException;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Frame.Side;
import dev.sluice.plan.Plan;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.VectorOrder;
import dev.sluice.vector.WordVector;
import java.util.List;

/** Finds one end of the frames of a page of rows, as rows of the chunk within each row's partition. */
final class FrameBound {
    private final Frame.Unit unit;
    private final Side side;
    private final boolean isEnd;
    private final Chunk chunk;
    private final List<PagedColumn> operands;
    private final boolean descending;
    private final boolean nullsFirst;
    private final long[] rows = new long[Batch.MAX_ROWS];

    FrameBound(Frame frame, boolean isEnd, List<Plan.SortKey> order, Chunk chunk) {
        Frame.Bound bound = isEnd ? frame.end() : frame.start();
        this.isEnd = isEnd;
        this.chunk = chunk;
        unit = frame.unit();
        side = bound.side();
        operands = bound.operands().stream().map(chunk::column).toList();
        descending = !order.isEmpty() && order.getFirst().descending();
        nullsFirst = !order.isEmpty() && order.getFirst().nullsFirst();
    }

    /** The result is valid until the next call or page. */
    long[] find(Places places) {
        if (side == Side.UNBOUNDED) {
            return isEnd ? places.partitionEnd : places.partitionStart;
        }
        if (side == Side.CURRENT_ROW && unit != Frame.Unit.ROWS) {
            return isEnd ? places.peerEnd : places.peerStart;
        }
        if (unit == Frame.Unit.RANGE) {
            findKeys(places);
            return rows;
        }
        WordVector offsets =
                operands.isEmpty() ? null : (WordVector) operands.getFirst().page(places.first);
        for (int i = 0; i < places.count; i++) {
            long steps = (offsets == null ? 0 : steps(offsets, i)) + (isEnd ? 1 : 0);
            rows[i] = unit == Frame.Unit.ROWS
                    ? Math.clamp(places.first + i + steps, places.partitionStart[i], places.partitionEnd[i])
                    : chunk.firstRowOf(Math.clamp(places.group[i] + steps, places.firstGroup[i], places.endGroup[i]));
        }
        return rows;
    }

    private long steps(WordVector offsets, int row) {
        if (offsets.isNull(row) || offsets.words()[row] < 0) {
            throw badOffset();
        }
        long steps = Math.min(offsets.words()[row], chunk.size());
        return side == Side.PRECEDING ? -steps : steps;
    }

    private SluiceException badOffset() {
        return SluiceException.data(
                "The offset in a window's " + unit + " ... " + side + " cannot be NULL or negative");
    }

    private void findKeys(Places places) {
        PagedColumn keys = operands.get(0);
        FlatVector own = keys.page(places.first);
        FlatVector targets = operands.get(1).page(places.first);
        for (int i = 0; i < places.count; i++) {
            if (own.isNull(i)) {
                rows[i] = isEnd ? places.peerEnd[i] : places.peerStart[i];
                continue;
            }
            int direction = VectorOrder.compare(targets, i, own, i, descending, nullsFirst);
            if (targets.isNull(i) || (side == Side.PRECEDING ? direction > 0 : direction < 0)) {
                throw badOffset();
            }
            long guess = i == 0 ? places.first : rows[i - 1];
            rows[i] = search(keys, targets, i, guess, places.partitionStart[i], places.partitionEnd[i]);
        }
    }

    /** Gallops out from the guess, since a bound is mostly near the one before, and then bisects. */
    private long search(PagedColumn keys, FlatVector targets, int target, long guess, long low, long high) {
        long from = Math.clamp(guess, low, high - 1);
        for (long step = 1, row = from; low <= row && row < high; step *= 2) {
            if (isBefore(keys, row, targets, target)) {
                low = row + 1;
                row += step;
            } else {
                high = row;
                row -= step;
            }
        }
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (isBefore(keys, middle, targets, target)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBefore(PagedColumn keys, long row, FlatVector targets, int target) {
        int order =
                VectorOrder.compare(keys.page(row), PagedColumn.indexOf(row), targets, target, descending, nullsFirst);
        return order < 0 || (order == 0 && isEnd);
    }
}
