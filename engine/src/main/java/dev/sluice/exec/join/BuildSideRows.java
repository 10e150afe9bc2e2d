package dev.sluice.exec.join;

import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.rows.ColumnBuffer;
import dev.sluice.vector.Batch;
import java.util.List;
import java.util.function.Consumer;

/** The build rows that a join gives by themselves, once every probe row has passed. */
final class BuildSideRows extends NumberedSource {
    private final JoinSpec spec;
    private final JoinTable table;

    BuildSideRows(JoinSpec spec, JoinTable table) {
        this.spec = spec;
        this.table = table;
    }

    /** Reads all morsels on the calling thread. */
    void forEachBatch(Consumer<Batch> consumer) {
        MorselReader reader = newMorselReader();
        for (int morsel = 0; morsel < morselCount(); morsel++) {
            reader.read(morsel, consumer);
        }
    }

    @Override
    protected int morselCount() {
        return Math.ceilDiv(table.rowCount(), MORSEL_ROWS);
    }

    @Override
    protected MorselReader newMorselReader() {
        List<ColumnBuffer.Reader> payload = table.newPayloadReaders();
        AloneRows alone = new AloneRows(spec.build().alone(), spec.payload(), spec.outputs());
        int step = table.batchRows();
        return (morsel, consumer) -> {
            int end = Math.min(table.rowCount(), (morsel + 1) * MORSEL_ROWS);
            for (int from = morsel * MORSEL_ROWS; from < end; from += step) {
                alone.emit(
                        table.matched(),
                        from,
                        Math.min(end, from + step),
                        (rows, count) -> JoinTable.gather(payload, rows, count),
                        consumer);
            }
        };
    }
}
