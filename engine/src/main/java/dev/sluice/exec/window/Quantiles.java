package dev.sluice.exec.window;

import dev.sluice.plan.Plan;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.ListVector;
import dev.sluice.vector.Rows;
import java.util.List;

/** {@code quantile_disc} and {@code quantile_cont}, for one fraction or a list of them. */
final class Quantiles extends FrameEvaluator {
    /** Keeps a product such as 100 * 0.07 from counting as more than the whole number that it stands for. */
    private static final double BELOW_ROUNDING_ERROR = 1 - 0x1p-50;

    private final boolean continuous;
    private final double[] fractions;
    private final FrameValues values;
    private final FlatVector lows;
    private final FlatVector highs;

    /** For the quantiles that wait to be written: the values on both sides, the high one's weight, and where to. */
    private final long[] lowRows = new long[Batch.MAX_ROWS];

    private final long[] highRows = new long[Batch.MAX_ROWS];
    private final double[] weights = new double[Batch.MAX_ROWS];
    private final int[] targets = new int[Batch.MAX_ROWS];
    private final boolean givesList;
    private int waiting;

    Quantiles(WindowCall call, List<Plan.SortKey> order, Chunk chunk) {
        super(call, order, chunk);
        continuous = call.function().kind() == WindowFunction.Kind.QUANTILE_CONT;
        fractions = call.function().constants().stream()
                .mapToDouble(Value::asDouble)
                .toArray();
        values = FrameValues.of(call, order, counted, frames, chunk);
        Type type = call.arguments().getFirst().type();
        givesList = !type.equals(result.type());
        lows = FlatVector.allocate(type);
        highs = FlatVector.allocate(type);
    }

    @Override
    void evaluateFrames() {
        values.begin();
        for (int frame = 0; frame < frames.count; frame++) {
            long size = frames.size(frame);
            if (size == 0) {
                result.setNull(frame);
                continue;
            }
            values.moveTo(frame);
            int target = givesList ? ((ListVector) result).open(frame, fractions.length) : frame;
            for (double fraction : fractions) {
                add(fraction, size, target++);
            }
        }
        flush();
    }

    private void add(double signedFraction, long size, int target) {
        boolean descending = Math.copySign(1, signedFraction) < 0;
        double fraction = Math.abs(signedFraction);
        double place = continuous
                ? (double) (size - 1) * fraction
                : Math.max(0, Math.ceil((double) size * fraction * BELOW_ROUNDING_ERROR) - 1);
        long low = (long) place;
        weights[waiting] = place - (double) low;
        lowRows[waiting] = values.atPlace(descending ? size - 1 - low : low);
        highRows[waiting] =
                weights[waiting] == 0 ? PagedColumn.NO_ROW : values.atPlace(descending ? size - 2 - low : low + 1);
        targets[waiting++] = target;
        if (waiting == targets.length) {
            flush();
        }
    }

    private void flush() {
        counted.values().gatherOrNull(lowRows, waiting, lows);
        counted.values().gatherOrNull(highRows, waiting, highs);
        for (int i = 0; i < waiting; i++) {
            if (weights[i] != 0) {
                Interpolation.moveTowards(lows, highs, i, weights[i]);
            }
        }
        (givesList ? ((ListVector) result).elements() : result).copy(lows, Rows.ALL, targets, waiting);
        waiting = 0;
    }

    @Override
    public void release() {
        values.release();
    }
}
