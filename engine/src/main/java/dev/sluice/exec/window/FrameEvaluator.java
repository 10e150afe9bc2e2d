package dev.sluice.exec.window;

import dev.sluice.plan.Plan;
import dev.sluice.plan.WindowCall;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.SelectedVector;
import dev.sluice.vector.Vector;
import java.util.List;

/** A call whose result depends on the frame. */
abstract class FrameEvaluator implements CallEvaluator {
    final CountedRows counted;
    final Frames frames;
    FlatVector result;

    FrameEvaluator(WindowCall call, List<Plan.SortKey> order, Chunk chunk) {
        counted = new CountedRows(call, chunk);
        frames = new Frames(call.frame(), order, chunk, counted);
        result = FlatVector.allocate(call.output().type());
    }

    @Override
    public void prepare() {
        counted.prepare();
    }

    @Override
    public Vector evaluate(Places places) {
        frames.find(places);
        result.reset();
        evaluateFrames();
        return frames.count == places.count ? result : new SelectedVector(result, frames.ids);
    }

    /** Writes a row of the result for each of the frames. */
    abstract void evaluateFrames();
}
