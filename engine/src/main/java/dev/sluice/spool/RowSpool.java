package dev.sluice.spool;

import dev.sluice.memory.Block;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Rows in the order that they were appended, of any number: all but the last block can move to disk at any time. Appends
 * may be of a few rows each, since a reader joins them into batches again. One thread appends and then {@linkplain #seal
 * seals}; after that many may read.
 */
public final class RowSpool {
    private static final int MIN_BLOCK_BYTES = 2 * 1024;
    private static final int MAX_BLOCK_BYTES = 256 * 1024;

    /** The open blocks of a thousand or so spools, as partitioning makes, then take a fraction of the budget. */
    private static final int BLOCKS_IN_BUDGET = 4096;

    private record Sealed(Block block, long firstRow) {}

    private final List<Type> types;
    private final int blockBytes;
    private final BlockBuffer open;
    private final List<Sealed> blocks = new ArrayList<>();
    private long sealedRows;
    private long sealedBytes;
    private long rows;

    /** Blocks start small and grow, until a spool has shown that it fills them. */
    private boolean filledOne;

    public RowSpool(List<Type> types, MemoryAccount memory) {
        this.types = types;
        blockBytes = Math.clamp(memory.pool().limit() / BLOCKS_IN_BUDGET, MIN_BLOCK_BYTES, MAX_BLOCK_BYTES);
        open = new BlockBuffer(memory);
    }

    public List<Type> types() {
        return types;
    }

    public long rows() {
        return rows;
    }

    /** Its encoded size, wherever the blocks are. */
    public long bytes() {
        return sealedBytes + open.position;
    }

    /** Copies a batch of at least one row, whose columns are exactly the spool's. */
    public void append(Batch batch) {
        int before = open.position;
        if (before == 0 && filledOne) {
            open.makeRoom(blockBytes - Long.BYTES);
        }
        PieceWriter.get().write(batch, open);
        rows += batch.size();
        if (2L * open.position - before > blockBytes) {
            // Another piece like this one would not fit.
            filledOne = true;
            seal();
        }
    }

    /** Makes the rows so far readable. More may be appended afterwards, while nobody reads. */
    public void seal() {
        filledOne &= 2L * open.position > blockBytes;
        if (rows > sealedRows) {
            sealedBytes += open.position;
            blocks.add(new Sealed(open.seal(), sealedRows));
            sealedRows = rows;
        }
    }

    /** Moves all rows of another spool to the end of this one, without copying them. */
    public void takeAll(RowSpool other) {
        seal();
        other.seal();
        other.blocks.forEach(each -> blocks.add(new Sealed(each.block(), rows + each.firstRow())));
        rows += other.rows;
        sealedRows = rows;
        sealedBytes += other.sealedBytes;
        other.blocks.clear();
        other.clear();
    }

    /** Frees memory and disk, leaving an empty spool. */
    public void clear() {
        blocks.forEach(each -> each.block().free());
        blocks.clear();
        open.free();
        rows = 0;
        sealedRows = 0;
        sealedBytes = 0;
    }

    public int blockCount() {
        return blocks.size();
    }

    /** The number of a block's first row; for {@link #blockCount()}, the number of all sealed rows. */
    public long firstRowOf(int block) {
        return block == blocks.size() ? sealedRows : blocks.get(block).firstRow();
    }

    /** The block that holds a row. */
    public int blockOf(long row) {
        int found = Collections.binarySearch(
                blocks, new Sealed(blocks.getFirst().block(), row), Comparator.comparingLong(Sealed::firstRow));
        return found >= 0 ? found : -found - 2;
    }

    Block block(int index) {
        return blocks.get(index).block();
    }
}
