package dev.sluice.exec.window;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.exec.sort.SortSpec;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.List;

/**
 * Adds a window's calls to sorted morsels that hold whole partitions.
 *
 * @param layout the columns of the input: those of the window's own input, then any constants that its calls read
 * @param sort the sort that its input comes from
 */
public record WindowTransform(Plan.Window window, List<Expr> layout, SortSpec sort) implements Transform {
    /** A chunk ends at the next partition after this many rows, so that small partitions stay in cache. */
    private static final int CHUNK_ROWS = 4 * Batch.MAX_ROWS;

    @Override
    public Receiver attach(Receiver next) {
        return new Worker(next);
    }

    private final class Worker extends Relay {
        /** The merge that feeds it holds a range of keys meanwhile, which is the other half of the worker's share. */
        private final Chunk chunk = new Chunk(layout, new PageCache(sort.memory(), () -> sort.workerBytes() / 2));

        private final Places places = new Places(chunk);
        private final KeyChanges partitions =
                new KeyChanges(sort.types(), sort.keys().subList(0, sort.groupKeys()));
        private final KeyChanges peers = new KeyChanges(
                sort.types(), sort.keys().subList(sort.groupKeys(), sort.keys().size()));
        private final List<CallEvaluator> evaluators = window.calls().stream()
                .map(call -> CallEvaluator.of(call, window.order(), chunk))
                .toList();
        private final Vector[] output = new Vector[sort.types().size() + evaluators.size()];

        Worker(Receiver next) {
            super(next);
        }

        @Override
        public void accept(Batch batch) {
            boolean[] newPartition = partitions.find(batch);
            boolean[] newOrderKey = peers.find(batch);
            int cut = Math.clamp(CHUNK_ROWS - chunk.size(), 0, batch.size());
            while (cut < batch.size() && !newPartition[cut]) {
                cut++;
            }
            chunk.append(batch, 0, cut, newPartition, newOrderKey);
            if (cut < batch.size()) {
                evaluateChunk();
                chunk.append(batch, cut, batch.size(), newPartition, newOrderKey);
            }
        }

        @Override
        public void endMorsel() {
            if (chunk.size() > 0) {
                evaluateChunk();
            }
            partitions.reset();
            next.endMorsel();
        }

        private void evaluateChunk() {
            chunk.end();
            evaluators.forEach(CallEvaluator::prepare);
            int passed = sort.types().size();
            for (long first = 0; first < chunk.size(); first += PagedColumn.PAGE_ROWS) {
                places.moveTo(first);
                for (int i = 0; i < output.length; i++) {
                    output[i] = i < passed
                            ? chunk.column(i).page(first)
                            : evaluators.get(i - passed).evaluate(places);
                }
                next.accept(new Batch(output, places.count));
            }
            evaluators.forEach(CallEvaluator::release);
            chunk.clear();
        }
    }
}
