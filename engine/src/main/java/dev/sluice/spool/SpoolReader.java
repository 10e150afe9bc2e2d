package dev.sluice.spool;

import dev.sluice.memory.Block;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thread's cursor over spools of the same columns, one after another. It holds one block in memory. */
public final class SpoolReader implements AutoCloseable {
    private static final int NOT_WANTED = -1;

    private final BlockBuffer buffer;
    private final PieceReader pieces;

    /** For each stored column, its place in the result. */
    private final int[] places;

    private final FlatVector[] flat;
    private final int[][] dictionaryIds;
    private final Vector[] result;

    private @Nullable RowSpool spool;
    private boolean freeing;
    private int nextBlock;
    private int endBlock;
    private int blockLength;
    private long batchStart;
    private long nextRow;

    public SpoolReader(List<Type> types, MemoryAccount memory) {
        this(types, Rows.range(0, types.size(), new int[types.size()]), memory);
    }

    /** Decodes only these distinct columns, in this order. */
    public SpoolReader(List<Type> types, int[] columns, MemoryAccount memory) {
        buffer = new BlockBuffer(memory);
        pieces = new PieceReader(buffer);
        places = new int[types.size()];
        Arrays.fill(places, NOT_WANTED);
        flat = new FlatVector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            places[columns[i]] = i;
            flat[i] = FlatVector.allocate(types.get(columns[i]));
        }
        dictionaryIds = new int[columns.length][];
        result = new Vector[columns.length];
    }

    /** Starts on the blocks from {@code fromBlock} up to {@code toBlock} of a sealed spool. */
    public void open(RowSpool from, int fromBlock, int toBlock) {
        spool = from;
        freeing = false;
        nextBlock = fromBlock;
        endBlock = toBlock;
        blockLength = 0;
        nextRow = from.firstRowOf(fromBlock);
    }

    public void open(RowSpool from) {
        open(from, 0, from.blockCount());
    }

    /** Hands over the rows of a sealed spool, which keeps them. */
    public void forEachBatch(RowSpool from, Consumer<Batch> consumer) {
        open(from);
        forEachRemaining(consumer);
    }

    /** Hands over all rows of a spool, freeing each block as it is read, and leaves the spool empty. */
    public void drain(RowSpool from, Consumer<Batch> consumer) {
        from.seal();
        open(from);
        freeing = true;
        forEachRemaining(consumer);
        from.clear();
    }

    public void forEachRemaining(Consumer<Batch> consumer) {
        for (Batch batch = next(); batch != null; batch = next()) {
            consumer.accept(batch);
        }
    }

    /** The number, in its spool, of the last batch's first row. */
    public long batchStart() {
        return batchStart;
    }

    /** The next batch, valid until the next call; null at the end. */
    public @Nullable Batch next() {
        return read(true);
    }

    /** Like {@link #next}, but gives the rows of exactly one append. */
    public @Nullable Batch nextPiece() {
        return read(false);
    }

    private @Nullable Batch read(boolean joinPieces) {
        if (buffer.position >= blockLength && !loadBlock()) {
            return null;
        }
        for (int i = 0; i < flat.length; i++) {
            flat[i].reset();
            result[i] = flat[i];
        }
        int size = 0;
        while (buffer.position < blockLength && size + buffer.peekInt() <= Batch.MAX_ROWS) {
            int count = buffer.readInt();
            // A large piece is a batch by itself, and so can keep its dictionaries.
            boolean alone = !joinPieces || (size == 0 && count > Batch.MAX_ROWS / 2);
            readPiece(size, count, alone);
            size += count;
            if (alone) {
                break;
            }
        }
        batchStart = nextRow;
        nextRow += size;
        return new Batch(result, size);
    }

    private void readPiece(int at, int count, boolean keepDictionaries) {
        for (int place : places) {
            int length = buffer.readInt();
            if (place == NOT_WANTED) {
                buffer.position += length;
            } else if (keepDictionaries && pieces.hasDictionary()) {
                if (dictionaryIds[place] == null) {
                    dictionaryIds[place] = new int[Batch.MAX_ROWS];
                }
                result[place] = pieces.readWithDictionary(flat[place].type(), dictionaryIds[place], count);
            } else {
                pieces.read(flat[place], at, count);
            }
        }
    }

    private boolean loadBlock() {
        if (spool == null || nextBlock == endBlock) {
            return false;
        }
        Block block = spool.block(nextBlock++);
        buffer.load(block);
        blockLength = block.length();
        if (freeing) {
            block.free();
        }
        return true;
    }

    /** Frees the buffer. The reader can be opened again. */
    @Override
    public void close() {
        buffer.free();
        blockLength = 0;
        spool = null;
    }
}
