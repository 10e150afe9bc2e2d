package dev.sluice.exec.write;

import dev.sluice.rows.RowBuffer;
import dev.sluice.spool.RowSpool;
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

    /** The run is the rows in this spool, then the slices, then the tail. */
    private @Nullable RowSpool spooled;

    /** What the spooled rows will take once they are back in memory. */
    private long spooledBytes;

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

    /** The memory that it holds outside of its spool. */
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
        if (rows == owner.runRows() || spooledBytes + bytes >= owner.runBytes()) {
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

    /** Lets the rows so far wait where the pool can spill them, so that the run still gets full. */
    synchronized void moveToSpool() {
        sealTail();
        if (slices.isEmpty()) {
            return;
        }
        RowSpool spool = spooled == null ? owner.newSpool() : spooled;
        for (Slice slice : slices) {
            slice.buffer().forEachBatch(slice.first(), slice.first() + slice.rows(), spool::append);
            slice.release();
        }
        spool.seal();
        spooled = spool;
        spooledBytes += bytes;
        owner.budget().pending.addAndGet(-bytes);
        slices.clear();
        bytes = 0;
    }

    /** Hands the run to the backlog. */
    private void flush() {
        if (rows > 0) {
            sealTail();
            RowSpool start = spooled;
            List<Slice> run = slices;
            long runBytes = bytes;
            int number = runs++;
            owner.budget().encoding.addAndGet(runBytes);
            owner.budget().pending.addAndGet(-runBytes);
            owner.backlog().add(() -> write(number, start, run, runBytes));
            spooled = null;
            spooledBytes = 0;
            slices = new ArrayList<>();
            rows = 0;
            bytes = 0;
        }
    }

    private void write(int number, @Nullable RowSpool start, List<Slice> run, long bytesInMemory) {
        if (start != null) {
            run.addFirst(Slice.of(owner.load(start)));
        }
        owner.countWritten(run.stream().mapToLong(Slice::rows).sum());
        output.write(number, run);
        owner.budget().encoding.addAndGet(-bytesInMemory);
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
