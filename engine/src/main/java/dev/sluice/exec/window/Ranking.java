package dev.sluice.exec.window;

import dev.sluice.error.SluiceException;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;

/** The functions of a row's place in its partition. */
final class Ranking implements CallEvaluator {
    private final WindowCall call;
    private final Chunk chunk;
    private final WordVector result;

    Ranking(WindowCall call, Chunk chunk) {
        this.call = call;
        this.chunk = chunk;
        result = new WordVector(call.output().type(), Batch.MAX_ROWS);
    }

    @Override
    public Vector evaluate(Places places) {
        result.reset();
        WindowFunction.Kind kind = call.function().kind();
        if (kind == WindowFunction.Kind.NTILE) {
            ntile(places, (WordVector) chunk.column(call.arguments().getFirst()).page(places.first));
            return result;
        }
        long[] words = result.words();
        for (int i = 0; i < places.count; i++) {
            long start = places.partitionStart[i];
            long size = places.partitionEnd[i] - start;
            words[i] = switch (kind) {
                case ROW_NUMBER -> places.first + i - start + 1;
                case RANK -> places.peerStart[i] - start + 1;
                case DENSE_RANK -> places.group[i] - places.firstGroup[i] + 1;
                case PERCENT_RANK -> share(places.peerStart[i] - start, Math.max(1, size - 1));
                case CUME_DIST -> share(places.peerEnd[i] - start, size);
                default -> throw new IllegalStateException(kind + " is no rank");
            };
        }
        return result;
    }

    private static long share(long part, long whole) {
        return Double.doubleToRawLongBits((double) part / (double) whole);
    }

    /** The first buckets take one row more than the rest. */
    private void ntile(Places places, WordVector counts) {
        for (int i = 0; i < places.count; i++) {
            if (counts.isNull(i)) {
                result.setNull(i);
                continue;
            }
            if (counts.words()[i] < 1) {
                throw SluiceException.data("ntile takes a number of buckets above zero, not " + counts.words()[i]);
            }
            long size = places.partitionEnd[i] - places.partitionStart[i];
            long buckets = Math.min(counts.words()[i], size);
            long small = size / buckets;
            long larger = size % buckets;
            long place = places.first + i - places.partitionStart[i];
            result.words()[i] = 1 + (place < larger * (small + 1) ? place / (small + 1) : (place - larger) / small);
        }
    }
}
