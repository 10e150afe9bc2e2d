package dev.sluice.exec.window;

import dev.sluice.function.AggregateFunction;
import dev.sluice.function.Aggregator;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.memory.WordArray;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import java.util.Arrays;

/** One aggregate's states for a page of frames, by number. */
final class States {
    private final Aggregator aggregator;
    private final WordArray words;

    /** A power of two, so that no state crosses a page. */
    private final int stride;

    private final FlatVector[] partials;
    private final int[] addresses = new int[Batch.MAX_ROWS];

    States(AggregateFunction function, MemoryAccount memory) {
        aggregator = function.aggregators().apply(memory);
        words = new WordArray(memory);
        stride = Integer.highestOneBit(2 * function.stateWords() - 1);
        partials = function.partialTypes().stream().map(FlatVector::allocate).toArray(FlatVector[]::new);
    }

    /** Makes this many empty states. */
    void reset(int count) {
        aggregator.clear();
        words.ensureCapacity((long) count * stride);
        for (int first = 0; first < count * stride; first += MemoryPool.PAGE_WORDS) {
            long[] page = words.pages()[first >>> WordArray.PAGE_SHIFT];
            Arrays.fill(page, 0, Math.min(page.length, count * stride - first), 0);
        }
    }

    void update(int[] states, FlatVector[] arguments, int count) {
        aggregator.update(words, 0, addresses(states, count), arguments, count);
    }

    void merge(int[] states, FlatVector[] exported, int count) {
        aggregator.merge(words, 0, addresses(states, count), exported, count);
    }

    /** The result is valid until the next call. */
    FlatVector[] export(int[] states, int count) {
        for (FlatVector partial : partials) {
            partial.reset();
        }
        aggregator.export(words, 0, addresses(states, count), count, partials);
        return partials;
    }

    void finish(int count, FlatVector result) {
        aggregator.finish(words, 0, addresses(Rows.ALL, count), count, result);
    }

    void free() {
        aggregator.clear();
        words.clear();
    }

    private int[] addresses(int[] states, int count) {
        for (int i = 0; i < count; i++) {
            addresses[i] = states[i] * stride;
        }
        return addresses;
    }
}
