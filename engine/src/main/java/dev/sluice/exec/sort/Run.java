package dev.sluice.exec.sort;

import dev.sluice.spool.RowSpool;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.BatchSlicer;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorted rows in a spool, one small piece to a block. A second spool has each piece's fences, so that a merge knows
 * which blocks a range of keys needs without reading them.
 *
 * @param fences two rows for each piece: the keys of its first and of its last row, each followed by its cost
 */
record Run(RowSpool rows, RowSpool fences) {
    /** A merge keeps one block of each run's fences as values. */
    private static final int PIECES_PER_FENCE_BLOCK = 16;

    void clear() {
        rows.clear();
        fences.clear();
    }

    /** Makes one run from batches that arrive in order. */
    static final class Writer {
        private static final int FIRST_PIECE_ROWS = 64;

        private final SortSpec spec;
        private final Run run;
        private final long pieceBytes;
        private final int[] keyColumns;
        private final BatchSlicer slicer;
        private final BatchSelector ends;
        private final Vector[] keys;
        private int pieceRows = FIRST_PIECE_ROWS;

        Writer(SortSpec spec) {
            this.spec = spec;
            pieceBytes = spec.pieceBytes();
            keyColumns =
                    spec.keysThenMorsel().stream().mapToInt(SortColumn::column).toArray();
            List<Type> types = spec.storedTypes();
            List<Type> fenceTypes = new ArrayList<>();
            for (int column : keyColumns) {
                fenceTypes.add(types.get(column));
            }
            fenceTypes.add(Type.BIGINT);
            run = new Run(new RowSpool(types, spec.memory()), new RowSpool(fenceTypes, spec.memory()));
            slicer = new BatchSlicer(types.size());
            ends = new BatchSelector(keyColumns.length);
            keys = new Vector[keyColumns.length];
        }

        void append(Batch batch) {
            for (int from = 0, count; from < batch.size(); from += count) {
                int left = batch.size() - from;
                count = Math.ceilDiv(left, Math.ceilDiv(left, pieceRows));
                appendPiece(slicer.slice(batch, from, from + count));
            }
        }

        private void appendPiece(Batch piece) {
            long before = run.rows.bytes();
            run.rows.append(piece);
            run.rows.seal();
            long words = (long) piece.size() * piece.columns().length;
            long cost = spec.cost(piece.size(), run.rows.bytes() - before + words * Long.BYTES);
            pieceRows = Math.clamp(pieceBytes * piece.size() / cost, 1, Batch.MAX_ROWS);

            Batch bounds = ends.select(piece.pick(keyColumns, keys), new int[] {0, piece.size() - 1}, 2);
            Vector[] fence = Arrays.copyOf(bounds.columns(), keys.length + 1);
            fence[keys.length] = DictionaryVector.constant(Value.ofWord(Type.BIGINT, cost));
            run.fences.append(new Batch(fence, 2));
            if (run.rows.blockCount() % PIECES_PER_FENCE_BLOCK == 0) {
                run.fences.seal();
            }
        }

        Run finish() {
            run.fences.seal();
            return run;
        }
    }
}
