package dev.sluice.exec.sort;

import static java.util.Objects.requireNonNull;

import dev.sluice.exec.sort.KeyRange.Cut;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Cuts runs into ranges of keys that each fit a worker's memory, by merging their fences as it goes. */
final class RangeCutter {
    /** Little enough to be sorted in cache. */
    private static final long RANGE_BYTES = 4 << 20;

    /** With many runs, ranges grow so that the blocks which two of them both read stay a small part. */
    private static final int PIECES_PER_RUN = 4;

    private record Fence(List<Value> first, List<Value> last, long cost) {}

    private final SortSpec spec;
    private final List<SortColumn> keys;
    private final List<Cursor> cursors = new ArrayList<>();
    private final PriorityQueue<Cursor> queue = new PriorityQueue<>(this::compare);
    private final @Nullable SpoolReader fenceReader;

    RangeCutter(List<Run> runs, SortSpec spec) {
        this.spec = spec;
        keys = spec.keysThenMorsel();
        fenceReader =
                runs.isEmpty() ? null : new SpoolReader(runs.getFirst().fences().types(), spec.memory());
        for (Run run : runs) {
            cursors.add(new Cursor(run, cursors.size()));
            cursors.getLast().enqueue();
        }
    }

    /** The ranges of the next morsel: one, unless a group is too large for that. None at the end. */
    List<KeyRange> nextMorsel() {
        long wanted = Math.max(RANGE_BYTES, PIECES_PER_RUN * spec.pieceBytes() * cursors.size());
        long rangeBytes = Math.min(wanted, spec.workerBytes() / 2);
        List<KeyRange> ranges = new ArrayList<>();
        long bytes = 0;
        while (!queue.isEmpty()) {
            Fence taken = queue.remove().take();
            bytes += taken.cost();
            Cursor next = queue.peek();
            if (next == null) {
                ranges.add(endRange(null));
            } else if (bytes >= rangeBytes || !ranges.isEmpty()) {
                Cut beforeNext = new Cut(keys, next.fence().first(), next.number);
                Cut end = spec.groupKeys() == SortSpec.NO_GROUPS ? beforeNext : endOfGroup(taken, next);
                if (end != null) {
                    ranges.add(endRange(end));
                    break;
                }
                if (bytes >= rangeBytes) {
                    ranges.add(endRange(beforeNext));
                    bytes = 0;
                }
            }
        }
        if (!ranges.isEmpty() && ranges.getFirst().rowsBefore() >= spec.limit()) {
            queue.clear();
            return List.of();
        }
        return ranges;
    }

    /** The place after the group that a piece starts with, unless pieces that are not yet taken have rows of it. */
    private @Nullable Cut endOfGroup(Fence taken, Cursor next) {
        Cut end = new Cut(keys.subList(0, spec.groupKeys()), taken.first(), Integer.MAX_VALUE);
        return end.follows(next.fence().first()::get, next.number) ? null : end;
    }

    private KeyRange endRange(@Nullable Cut end) {
        List<KeyRange.Part> parts = new ArrayList<>();
        long rowsBefore = 0;
        for (Cursor cursor : cursors) {
            rowsBefore += cursor.run.rows().firstRowOf(cursor.startBlock);
            if (cursor.startBlock < cursor.nextBlock) {
                Cut within = end == null || end.follows(cursor.lastKey::get, cursor.number) ? null : end;
                parts.add(new KeyRange.Part(cursor.number, cursor.startBlock, cursor.nextBlock, cursor.start, within));
                cursor.start = within;
                cursor.startBlock = within == null ? cursor.nextBlock : cursor.nextBlock - 1;
            }
        }
        return new KeyRange(parts, rowsBefore);
    }

    private int compare(Cursor left, Cursor right) {
        for (int i = 0; i < keys.size(); i++) {
            int order = keys.get(i)
                    .compare(left.fence().first().get(i), right.fence().first().get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.number, right.number);
    }

    /** How far one run has been handed out. */
    private final class Cursor {
        private final Run run;
        private final int number;
        private final ArrayDeque<Fence> fences = new ArrayDeque<>();
        private int nextFenceBlock;
        private int nextBlock;
        private List<Value> lastKey = List.of();

        /** Where the open range begins. */
        private int startBlock;

        private @Nullable Cut start;

        Cursor(Run run, int number) {
            this.run = run;
            this.number = number;
        }

        Fence fence() {
            return fences.getFirst();
        }

        /** Adds the next piece to the open range. */
        Fence take() {
            Fence taken = fences.removeFirst();
            lastKey = taken.last();
            nextBlock++;
            enqueue();
            return taken;
        }

        void enqueue() {
            if (fences.isEmpty() && nextFenceBlock < run.fences().blockCount()) {
                try (SpoolReader reader = requireNonNull(fenceReader)) {
                    reader.open(run.fences(), nextFenceBlock, ++nextFenceBlock);
                    reader.forEachRemaining(this::addFences);
                }
            }
            if (!fences.isEmpty()) {
                queue.add(this);
            }
        }

        private void addFences(Batch batch) {
            for (int row = 0; row < batch.size(); row += 2) {
                List<Value> first = batch.row(row);
                fences.add(new Fence(first, batch.row(row + 1), first.getLast().word()));
            }
        }
    }
}
