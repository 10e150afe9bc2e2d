package dev.sluice.exec.window;

import dev.sluice.vector.FlatVector;
import dev.sluice.vector.VectorOrder;

/** The values of frames whose rows are sorted by them already. It holds nothing, so a frame may have any size. */
final class SortedValues implements FrameValues {
    private final CountedRows counted;
    private final Frames frames;
    private long start;
    private long end;

    /** The last frame whose mode was found. */
    private long modeStart;

    private long modeEnd;
    private long mode;

    SortedValues(CountedRows counted, Frames frames) {
        this.counted = counted;
        this.frames = frames;
    }

    @Override
    public void moveTo(int frame) {
        start = frames.starts[0][frame];
        end = frames.ends[0][frame];
    }

    @Override
    public long atPlace(long place) {
        return start + place;
    }

    @Override
    public long mostFrequent() {
        // A huge partition is the frame of many pages in a row.
        if (start != modeStart || end != modeEnd) {
            modeStart = start;
            modeEnd = end;
            mode = longestRun();
        }
        return mode;
    }

    private long longestRun() {
        PagedColumn values = counted.values();
        long best = start;
        long bestLength = 0;
        for (long first = start, next; first < end; first = next) {
            FlatVector page = values.page(first);
            next = first + 1;
            while (next < end
                    && VectorOrder.compare(
                                    page, PagedColumn.indexOf(first), values.page(next), PagedColumn.indexOf(next))
                            == 0) {
                next++;
            }
            if (next - first > bestLength) {
                best = first;
                bestLength = next - first;
            }
        }
        return best;
    }

    @Override
    public void release() {
        modeEnd = 0;
    }
}
