package dev.sluice.exec.join;

import dev.sluice.key.KeyTable;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.ShareExceeded;
import dev.sluice.plan.Symbol;
import dev.sluice.rows.ColumnBuffer;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Build rows, loaded for lookups. While keys are unique, as a dimension's are, a key's id is its row. Otherwise the rows
 * are grouped by key, so that a key's rows are one run and a probe follows no chain.
 */
final class JoinTable implements AutoCloseable {
    /** Runs tasks by number, on several threads or on the caller's. */
    interface Tasks {
        Tasks IN_TURN = (count, task) -> IntStream.range(0, count).forEach(task);

        void run(int count, IntConsumer task);
    }

    /** Some blocks of a spool of build rows. */
    record Slice(RowSpool rows, int fromBlock, int toBlock) {
        static Slice allOf(RowSpool rows) {
            return new Slice(rows, 0, rows.blockCount());
        }

        long rowCount() {
            return rows.firstRowOf(toBlock) - rows.firstRowOf(fromBlock);
        }
    }

    /** Keeps row numbers and the key table's slots within an int. */
    private static final int MAX_ROWS = 1 << 28;

    /** A smaller table's index stays in the cache as it is. */
    private static final int MIN_ROWS_TO_LAY_OUT = 1 << 16;

    private final JoinSpec spec;
    private final Slice slice;
    private final MemoryAccount memory;
    private final int rowCount;
    private final KeyTable keys;
    private final List<ColumnBuffer> payload;
    private int[] runStarts = {};
    private int[] rowsByKey = {};
    private boolean[] matched = {};
    private int[] matchedUpTo = {};
    private @Nullable RunOrder runOrder;

    private JoinTable(JoinSpec spec, Slice slice, MemoryAccount memory) {
        this.spec = spec;
        this.slice = slice;
        this.memory = memory;
        rowCount = (int) slice.rowCount();
        keys = new KeyTable(spec.build().types().subList(0, spec.keyCount()), memory);
        payload = new ArrayList<>(spec.payload().stream()
                .map(column -> ColumnBuffer.of(column.type(), memory))
                .toList());
    }

    /** Empty if the table would take more than {@code maxBytes}. The keys and each column are a task of their own. */
    static Optional<JoinTable> tryLoad(JoinSpec spec, Slice slice, MemoryAccount memory, long maxBytes, Tasks tasks) {
        if (slice.rowCount() > MAX_ROWS || slice.rowCount() * spec.payload().size() > maxBytes) {
            return Optional.empty();
        }
        JoinTable table = new JoinTable(spec, slice, memory.share(maxBytes));
        AtomicBoolean fits = new AtomicBoolean(true);
        IntConsumer load = task -> {
            try {
                if (fits.get()) {
                    table.load(task);
                }
            } catch (ShareExceeded e) {
                fits.set(false);
            }
        };
        tasks.run(1 + table.payload.size(), load);
        load.accept(1 + table.payload.size());
        if (!fits.get()) {
            table.close();
            return Optional.empty();
        }
        table.memory.liftCap();
        if (table.memory.held() <= maxBytes / 2) {
            table.layOutByKey(tasks);
        }
        return Optional.of(table);
    }

    private void load(int task) {
        if (task == 0) {
            loadKeys();
        } else if (task <= payload.size()) {
            ColumnBuffer column = payload.get(task - 1);
            int place = Symbol.indexIn(spec.build().layout(), spec.payload().get(task - 1));
            read(new int[] {place}, batch -> column.append(batch.column(0), batch.size()));
            column.compact();
        } else {
            if (spec.build().tracksMatches()) {
                memory.reserve(rowCount);
                matched = new boolean[rowCount];
                matchedUpTo = memory.ints(hasRuns() && !spec.givesPairs() ? rowCount : 0);
            }
            runOrder = hasRuns() ? RunOrder.sort(spec, this, memory) : null;
        }
    }

    /** With unique, dense keys, as a dimension's often are, a probe can go straight to its row: one cache miss, not two. */
    private void layOutByKey(Tasks tasks) {
        int[] rows = rowCount < MIN_ROWS_TO_LAY_OUT || hasRuns() || spec.build().tracksMatches()
                ? null
                : keys.renumberByPlace();
        if (rows == null) {
            return;
        }
        tasks.run(payload.size(), column -> {
            ColumnBuffer.Reader reader = payload.get(column).newReader();
            ColumnBuffer reordered = ColumnBuffer.of(spec.payload().get(column).type(), memory);
            int[] batch = new int[Batch.MAX_ROWS];
            for (int first = 0; first < rows.length; first += batch.length) {
                int count = Math.min(batch.length, rows.length - first);
                for (int i = 0; i < count; i++) {
                    // No probe lands in a gap, so any row will do there.
                    batch[i] = Math.max(0, rows[first + i]);
                }
                reordered.append(reader.gather(batch, count), count);
            }
            payload.set(column, reordered).clear();
            reordered.compact();
        });
        memory.free(rows);
    }

    private void loadKeys() {
        if (!spec.needsKeysOnly()) {
            keys.expect(rowCount);
        }
        KeyRuns runs = new KeyRuns(memory);
        int[] ids = new int[Batch.MAX_ROWS];
        read(Rows.range(0, spec.keyCount(), new int[spec.keyCount()]), batch -> {
            keys.add(batch.columns(), batch.size(), ids);
            if (!spec.needsKeysOnly()) {
                runs.add(ids, batch.size(), keys.size());
            }
        });
        if (hasRuns()) {
            runStarts = memory.ints(keys.size() + 1);
            rowsByKey = memory.ints(rowCount);
            runs.group(runStarts, rowsByKey);
        }
    }

    private void read(int[] columns, Consumer<Batch> consumer) {
        try (SpoolReader reader = new SpoolReader(slice.rows().types(), columns, memory)) {
            reader.open(slice.rows(), slice.fromBlock(), slice.toBlock());
            reader.forEachRemaining(consumer);
        }
    }

    int rowCount() {
        return rowCount;
    }

    int batchRows() {
        return Batch.rowsFor(payload.stream().mapToLong(ColumnBuffer::bytes).sum(), rowCount);
    }

    /** False if each key's id stands for its one row. */
    boolean hasRuns() {
        return keys.size() < rowCount && !spec.needsKeysOnly();
    }

    KeyTable keys() {
        return keys;
    }

    List<ColumnBuffer.Reader> newPayloadReaders() {
        return payload.stream().map(ColumnBuffer::newReader).toList();
    }

    static Batch gather(List<ColumnBuffer.Reader> payload, int[] rows, int count) {
        return new Batch(
                payload.stream().map(reader -> reader.gather(rows, count)).toArray(Vector[]::new), count);
    }

    /** Where each key's run starts in {@link #rowsByKey()}; the next key's start is its end. */
    int[] runStarts() {
        return runStarts;
    }

    int[] rowsByKey() {
        return rowsByKey;
    }

    /** How each run is sorted, if the join's conditions make that worthwhile. */
    @Nullable
    RunOrder runOrder() {
        return runOrder;
    }

    /** Which rows found a partner, if the join tracks that. Workers only ever set flags, so they need no lock. */
    boolean[] matched() {
        return matched;
    }

    /**
     * The first place of {@link #rowsByKey()} from {@code from} on whose row has no partner yet, or one from {@code to} on.
     * It leaves shortcuts over the matched rows. Each stays true for ever, so workers may overwrite each other's.
     */
    int nextUnmatched(int from, int to) {
        int at = from;
        while (at < to && matched[rowsByKey[at]]) {
            at = Math.max(at + 1, matchedUpTo[at]);
        }
        for (int passed = from, next; passed < at; passed = next) {
            next = Math.max(passed + 1, matchedUpTo[passed]);
            if (next < at) {
                matchedUpTo[passed] = at;
            }
        }
        return at;
    }

    @Override
    public void close() {
        keys.clear();
        payload.forEach(ColumnBuffer::clear);
        memory.close();
    }
}
