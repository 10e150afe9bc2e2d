package dev.sluice.exec.write;

import dev.sluice.rows.RowBuffer;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One partition's unfinished run. All workers add to the same one, so that runs fill up however rows are spread. */
final class PartitionBuffer {
    private final Partitions owner;
    private final PartitionOutput output;

    /** The run is these slices followed by the tail. */
    private List<Slice> slices = new ArrayList<>();

    private @Nullable RowBuffer tail;
    private long tailBytes;
    private long bytes;
    private int rows;
    private int runs;
    private boolean ended;

    PartitionBuffer(Partitions owner, PartitionOutput output) {
        this.owner = owner;
        this.output = output;
    }

    synchronized long bytes() {
        return bytes;
    }

    /** Copies the rows. */
    synchronized void append(Batch batch) {
        if (ended) {
            throw new IllegalStateException("A partition got rows after the morsel that was said to end it");
        }
        int done = appendFitting(batch);
        if (done < batch.size()) {
            BatchSelector selector = new BatchSelector(batch.columns().length);
            int[] rest = new int[batch.size()];
            while (done < batch.size()) {
                int count = Math.min(batch.size() - done, owner.runRows());
                done += appendFitting(selector.select(batch, Rows.range(done, count, rest), count));
            }
        }
    }

    private int appendFitting(Batch batch) {
        if (tail == null) {
            tail = owner.newRowBuffer();
        }
        int count = Math.min(batch.size(), owner.runRows() - rows);
        tail.append(count == batch.size() ? batch : new Batch(batch.columns(), count));
        long grown = tail.bytes() - tailBytes;
        tailBytes += grown;
        added(count, grown);
        return count;
    }

    /** Takes over a buffer's rows, without copying them unless they are few. */
    synchronized void adopt(RowBuffer buffer) {
        if (buffer.size() < Batch.MAX_ROWS) {
            buffer.forEachBatch(this::append);
            buffer.clear();
            return;
        }
        sealTail();
        Slice rest = Slice.of(buffer);
        while (rest.rows() > owner.runRows() - rows) {
            Slice head = rest.head(owner.runRows() - rows);
            rest = rest.after(head);
            add(head);
        }
        add(rest);
    }

    private void add(Slice slice) {
        slices.add(slice);
        added(slice.rows(), slice.bytes());
    }

    private void added(int moreRows, long moreBytes) {
        rows += moreRows;
        bytes += moreBytes;
        if (moreBytes != 0) {
            owner.budget().pending.addAndGet(moreBytes);
        }
        if (rows == owner.runRows() || bytes >= owner.runBytes()) {
            flush();
        }
    }

    private void sealTail() {
        if (tail != null) {
            slices.add(Slice.of(tail));
            tail = null;
            tailBytes = 0;
        }
    }

    /** Hands the run, however short, to the backlog. */
    synchronized void flush() {
        if (rows > 0) {
            sealTail();
            List<Slice> run = slices;
            int number = runs++;
            owner.backlog().add(() -> output.write(number, run));
            owner.budget().pending.addAndGet(-bytes);
            slices = new ArrayList<>();
            rows = 0;
            bytes = 0;
        }
    }

    /** No more rows will come. */
    synchronized void end() {
        if (!ended) {
            ended = true;
            flush();
            int count = runs;
            owner.backlog().add(() -> output.finishAfter(count));
        }
    }
}
