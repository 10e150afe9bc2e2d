package dev.sluice.exec.join;

import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.WordArray;
import dev.sluice.spool.HashPartitions;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.vector.Batch;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A join whose build side does not fit: both sides are split by hash, and each partition is then joined as any other
 * join is. One that is still too large is split again or, if its keys are too few for that, joined in chunks.
 */
final class PartitionedJoin extends NumberedSource {
    /** A split that leaves this share of the rows together has met a hot key. */
    private static final double HOT_SHARE = 0.8;

    /** A table's bytes for each row, beyond its columns; only for guessing how many partitions will do. */
    private static final int INDEX_BYTES_PER_ROW = 48;

    private final JoinSpec spec;
    private final MemoryAccount memory;
    private final long tableBytes;
    private final int level;

    private final HashPartitions build;
    private final HashPartitions probe;

    /** The build rows so far tell how many partitions will do. Each table that it loads keeps to {@code tableBytes}. */
    PartitionedJoin(JoinSpec spec, RowSpool rows, int minPartitions, long tableBytes, int level, MemoryAccount memory) {
        this.spec = spec;
        this.memory = memory;
        this.tableBytes = tableBytes;
        this.level = level;

        long loadedBytes = rows.bytes()
                + rows.rows()
                        * (INDEX_BYTES_PER_ROW
                                + (long) Long.BYTES * rows.types().size());
        int bits = spec.keyCount() == 0
                ? 0
                : HashPartitions.bitsFor(Math.max(minPartitions, 2 * loadedBytes / tableBytes));
        build = new HashPartitions(spec.build().types(), spec.keyCount(), bits, level, memory);
        probe = new HashPartitions(spec.probe().types(), spec.keyCount(), bits, level, memory);
    }

    void addBuildRows(RowSpool rows) {
        build.addAll(rows);
    }

    HashPartitions.Writer newBuildWriter() {
        return build.newWriter();
    }

    HashPartitions.Writer newProbeWriter() {
        return probe.newWriter();
    }

    @Override
    protected int morselCount() {
        return build.count();
    }

    @Override
    protected MorselReader newMorselReader() {
        return this::join;
    }

    private void join(int partition, Consumer<Batch> output) {
        RowSpool buildPart = build.get(partition);
        RowSpool probePart = probe.get(partition);
        boolean givesNothing = (probePart.rows() == 0 && spec.build().dropsUnmatched())
                || (buildPart.rows() == 0 && spec.probe().dropsUnmatched());
        if (!givesNothing) {
            join(buildPart, probePart, output);
        }
        buildPart.clear();
        probePart.clear();
    }

    private void join(RowSpool buildPart, RowSpool probePart, Consumer<Batch> output) {
        int blocks = buildPart.blockCount();
        Optional<JoinTable> whole = load(buildPart, 0, blocks);
        if (whole.isPresent()) {
            probeWith(whole.get(), probePart, null, true, output);
        } else if ((double) buildPart.rows() < HOT_SHARE * (double) build.rowsAdded()) {
            PartitionedJoin finer = new PartitionedJoin(spec, buildPart, 2, tableBytes, level + 1, memory);
            finer.build.addAll(buildPart);
            finer.probe.addAll(probePart);
            for (int partition = 0; partition < finer.morselCount(); partition++) {
                finer.join(partition, output);
            }
        } else {
            joinInChunks(buildPart, probePart, output);
        }
    }

    /** All probe rows pass each chunk, with a bit for each that remembers whether it has found a partner yet. */
    private void joinInChunks(RowSpool buildPart, RowSpool probePart, Consumer<Batch> output) {
        WordArray matchedBefore = new WordArray(memory);
        matchedBefore.ensureCapacity(spec.probe().tracksMatches() ? probePart.rows() / Long.SIZE + 1 : 0);
        int blocks = buildPart.blockCount();
        int step = Math.max(1, blocks / 2);
        for (int from = 0; from < blocks; ) {
            int to = Math.min(blocks, from + step);
            Optional<JoinTable> chunk = load(buildPart, from, to);
            if (chunk.isPresent()) {
                probeWith(
                        chunk.get(),
                        probePart,
                        spec.probe().tracksMatches() ? matchedBefore : null,
                        to == blocks,
                        output);
                from = to;
            } else {
                step = Math.max(1, (to - from) / 2);
            }
        }
        matchedBefore.clear();
    }

    /** One block cannot be split, so it may take whatever the pool has. */
    private Optional<JoinTable> load(RowSpool rows, int fromBlock, int toBlock) {
        long maxBytes = toBlock - fromBlock <= 1 ? MemoryAccount.NO_CAP : tableBytes;
        return JoinTable.tryLoad(
                spec, new JoinTable.Slice(rows, fromBlock, toBlock), memory, maxBytes, JoinTable.Tasks.IN_TURN);
    }

    private void probeWith(
            JoinTable table,
            RowSpool probePart,
            @Nullable WordArray matchedBefore,
            boolean last,
            Consumer<Batch> output) {
        try (table;
                SpoolReader reader = new SpoolReader(probePart.types(), memory)) {
            JoinProbe lookups = new JoinProbe(spec, table, output);
            reader.forEachBatch(probePart, batch -> {
                if (matchedBefore == null) {
                    lookups.join(batch);
                    return;
                }
                loadFlags(matchedBefore, reader.batchStart(), batch.size(), lookups.matched());
                lookups.pair(batch);
                saveFlags(lookups.matched(), batch.size(), matchedBefore, reader.batchStart());
                if (last) {
                    lookups.emitAlone(batch);
                }
            });
            if (spec.build().tracksMatches()) {
                new BuildSideRows(spec, table).forEachBatch(output);
            }
        }
    }

    private static void loadFlags(WordArray bits, long firstRow, int count, boolean[] flags) {
        for (int i = 0; i < count; i++) {
            long row = firstRow + i;
            flags[i] = (bits.get((int) (row / Long.SIZE)) >>> row & 1) != 0;
        }
    }

    private static void saveFlags(boolean[] flags, int count, WordArray bits, long firstRow) {
        for (int i = 0; i < count; i++) {
            long row = firstRow + i;
            int word = (int) (row / Long.SIZE);
            bits.set(word, bits.get(word) | (flags[i] ? 1L << row : 0));
        }
    }
}
