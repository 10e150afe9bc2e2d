package dev.sluice.exec.window;

import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;

/** {@code lag} and {@code lead}. */
final class Neighbour implements CallEvaluator {
    private final Chunk chunk;
    private final CountedRows counted;
    private final PagedColumn own;
    private final PagedColumn distances;
    private final PagedColumn defaults;
    private final int direction;
    private final FlatVector result;
    private final long[] rows = new long[Batch.MAX_ROWS];
    private final int[] staying = new int[Batch.MAX_ROWS];
    private final int[] outside = new int[Batch.MAX_ROWS];

    Neighbour(WindowCall call, Chunk chunk) {
        this.chunk = chunk;
        counted = new CountedRows(call, chunk);
        own = chunk.column(call.arguments().get(0));
        distances = chunk.column(call.arguments().get(1));
        defaults = chunk.column(call.arguments().get(2));
        direction = call.function().kind() == WindowFunction.Kind.LAG ? -1 : 1;
        result = FlatVector.allocate(own.type());
    }

    @Override
    public void prepare() {
        counted.prepare();
    }

    @Override
    public Vector evaluate(Places places) {
        result.reset();
        WordVector distance = (WordVector) distances.page(places.first);
        int stayingCount = 0;
        int outsideCount = 0;
        for (int i = 0; i < places.count; i++) {
            rows[i] = PagedColumn.NO_ROW;
            long steps = direction * Math.clamp(distance.words()[i], -chunk.size(), chunk.size());
            if (distance.isNull(i)) {
                result.setNull(i);
            } else if (steps == 0) {
                staying[stayingCount++] = i;
            } else {
                long row = places.first + i;
                long found = steps < 0 ? counted.before(row) + steps : counted.before(row + 1) + steps - 1;
                if (found >= counted.before(places.partitionStart[i])
                        && found < counted.before(places.partitionEnd[i])) {
                    rows[i] = found;
                } else {
                    outside[outsideCount++] = i;
                }
            }
        }
        counted.values().gather(rows, places.count, result);
        result.copy(own.page(places.first), staying, staying, stayingCount);
        result.copy(defaults.page(places.first), outside, outside, outsideCount);
        return result;
    }
}
