package dev.sluice.table;

import static java.util.Objects.requireNonNull;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thread's way through row groups, a piece at a time. A column's blocks are fetched only when it is read. */
final class RowGroupReader {
    private static final long NOT_OPEN = -1;

    private final List<Type> types;
    private final MemoryAccount memory;
    private final @Nullable SpoolReader[] readers;

    /** For each column, the row that its reader would give next. */
    private final long[] positions;

    private @Nullable RowGroup group;
    private int nextPiece;
    private long pieceStart;
    private int pieceSize;

    RowGroupReader(List<Type> types, MemoryAccount memory) {
        this.types = types;
        this.memory = memory;
        readers = new SpoolReader[types.size()];
        positions = new long[types.size()];
    }

    void enter(RowGroup next) {
        group = next;
        nextPiece = 0;
        pieceStart = 0;
        pieceSize = 0;
        Arrays.fill(positions, NOT_OPEN);
    }

    /** Moves to the next piece and tells its size, or 0 at the group's end. */
    int nextPiece() {
        List<Integer> sizes = requireNonNull(group).pieceSizes();
        pieceStart += pieceSize;
        pieceSize = nextPiece < sizes.size() ? sizes.get(nextPiece++) : 0;
        return pieceSize;
    }

    /** A column of the current piece, which may be asked for once. */
    Vector read(int column) {
        SpoolReader reader = readers[column];
        if (reader == null) {
            reader = new SpoolReader(List.of(types.get(column)), memory);
            readers[column] = reader;
        }
        if (positions[column] != pieceStart) {
            RowSpool spool = requireNonNull(group).columns().get(column);
            int block = spool.blockOf(pieceStart);
            if (spool.firstRowOf(block) > positions[column]) {
                reader.open(spool, block, spool.blockCount());
            }
        }
        Batch piece;
        do {
            piece = requireNonNull(reader.nextPiece());
        } while (reader.batchStart() < pieceStart);
        positions[column] = pieceStart + pieceSize;
        return piece.column(0);
    }

    /** Hands over all columns of all rows. */
    void forEachBatch(RowGroup whole, Consumer<Batch> consumer) {
        enter(whole);
        Vector[] columns = new Vector[types.size()];
        for (int size = nextPiece(); size > 0; size = nextPiece()) {
            Arrays.setAll(columns, this::read);
            consumer.accept(new Batch(columns, size));
        }
    }
}
