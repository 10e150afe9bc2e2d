package dev.sluice.exec.window;

import dev.sluice.plan.Frame;
import dev.sluice.plan.Plan;
import dev.sluice.vector.Batch;
import java.util.List;

/**
 * The frames of a page of rows, each as one to three ascending ranges of {@link CountedRows}. Neighbours with the same
 * frame share it, so that its result is worked out once.
 */
final class Frames {
    /** By part and frame. No end is less than its start. */
    final long[][] starts;

    final long[][] ends;

    /** For each row, its frame. */
    final int[] ids = new int[Batch.MAX_ROWS];

    int count;

    private final Frame frame;
    private final CountedRows counted;
    private final FrameBound start;
    private final FrameBound end;

    Frames(Frame frame, List<Plan.SortKey> order, Chunk chunk, CountedRows counted) {
        this.frame = frame;
        this.counted = counted;
        start = new FrameBound(frame, false, order, chunk);
        end = new FrameBound(frame, true, order, chunk);
        int parts = switch (frame.exclusion()) {
            case NO_OTHERS -> 1;
            case CURRENT_ROW, GROUP -> 2;
            case TIES -> 3;
        };
        starts = new long[parts][Batch.MAX_ROWS];
        ends = new long[parts][Batch.MAX_ROWS];
    }

    int parts() {
        return starts.length;
    }

    long size(int frame) {
        long size = 0;
        for (int part = 0; part < parts(); part++) {
            size += ends[part][frame] - starts[part][frame];
        }
        return size;
    }

    /** A frame's row by its place from 0, or {@link PagedColumn#NO_ROW}. */
    long row(int frame, long place) {
        for (int part = 0; place >= 0 && part < parts(); part++) {
            long length = ends[part][frame] - starts[part][frame];
            if (place < length) {
                return starts[part][frame] + place;
            }
            place -= length;
        }
        return PagedColumn.NO_ROW;
    }

    void find(Places places) {
        long[] firstRows = start.find(places);
        long[] endRows = end.find(places);
        boolean once = frame.unit() == Frame.Unit.ONCE;
        boolean leavesPeers = frame.exclusion() != Frame.Exclusion.CURRENT_ROW;
        count = 0;
        for (int i = 0; i < places.count; i++) {
            long row = places.first + i;
            long from = firstRows[i];
            long to = once && row != from ? from : Math.max(from, endRows[i]);
            if (parts() == 1) {
                set(0, from, to);
            } else {
                set(0, from, Math.clamp(leavesPeers ? places.peerStart[i] : row, from, to));
                set(parts() - 1, Math.clamp(leavesPeers ? places.peerEnd[i] : row + 1, from, to), to);
                if (parts() == 3) {
                    set(1, Math.clamp(row, from, to), Math.clamp(row + 1, from, to));
                }
            }
            count += count > 0 && repeats() ? 0 : 1;
            ids[i] = count - 1;
        }
    }

    private void set(int part, long from, long to) {
        starts[part][count] = counted.before(from);
        ends[part][count] = counted.before(to);
    }

    private boolean repeats() {
        for (int part = 0; part < parts(); part++) {
            if (starts[part][count] != starts[part][count - 1] || ends[part][count] != ends[part][count - 1]) {
                return false;
            }
        }
        return true;
    }
}
