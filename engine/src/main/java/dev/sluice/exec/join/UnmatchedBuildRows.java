package dev.sluice.exec.join;

import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.rows.RowBuffer;
import dev.sluice.vector.Batch;

/** The build rows of an outer join that no probe row paired with. */
final class UnmatchedBuildRows extends NumberedSource {
    private final JoinSpec spec;
    private final JoinTable table;
    private final boolean[] matched;

    UnmatchedBuildRows(JoinSpec spec, JoinTable table, boolean[] matched) {
        this.spec = spec;
        this.table = table;
        this.matched = matched;
    }

    @Override
    protected int morselCount() {
        return Math.ceilDiv(matched.length, MORSEL_ROWS);
    }

    @Override
    protected MorselReader newMorselReader() {
        RowBuffer.Reader payload = table.payload().newReader();
        NullPadding padding = new NullPadding(spec.payload(), spec.outputs());
        int[] rows = new int[Batch.MAX_ROWS];
        return (morsel, consumer) -> {
            long end = Math.min(matched.length, (morsel + 1L) * MORSEL_ROWS);
            for (long from = (long) morsel * MORSEL_ROWS; from < end; from += Batch.MAX_ROWS) {
                int count =
                        NullPadding.unmatched(matched, (int) from, (int) Math.min(end, from + Batch.MAX_ROWS), rows);
                if (count > 0) {
                    consumer.accept(padding.pad(payload.gather(rows, count)));
                }
            }
        };
    }
}
