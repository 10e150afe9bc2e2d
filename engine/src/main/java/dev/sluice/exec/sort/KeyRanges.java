package dev.sluice.exec.sort;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts sorted runs into ranges of keys with about the same number of rows. The cuts are chosen from every n-th key of each
 * run, which also places each cut within n rows. Equal keys order by their run, so that a frequent key is cut too.
 */
final class KeyRanges {
    /** Few enough to be sorted in cache. */
    private static final int RANGE_ROWS = 32 * Batch.MAX_ROWS;

    /** With many runs, ranges grow so that a run's part in each is still worth finding and reading. */
    private static final int MIN_ROWS_PER_RUN = 512;

    private static final int MIN_SAMPLE_STEP = 16;

    /** The first row of a range. */
    private record Splitter(List<Value> key, int run) {}

    private final List<RowBuffer> runs;
    private final List<SortColumn> keys;
    private final List<Splitter> splitters = new ArrayList<>();
    private final int step;

    /** For each splitter and run: at first the run's samples before the splitter, and in the end its rows. */
    private final List<int[]> cuts = new ArrayList<>();

    private final MemoryAccount memory;

    /** {@link #locateCuts} must follow for every run. */
    KeyRanges(List<RowBuffer> runs, SortSpec spec) {
        this.runs = runs;
        keys = spec.keysThenMorsel();
        memory = spec.memory();
        long rows = runs.stream().mapToLong(RowBuffer::size).sum();
        long bytes = runs.stream().mapToLong(RowBuffer::bytes).sum();
        long rowsThatFit = spec.runBytes() / (1 + bytes / Math.max(1, rows));
        long rangeRows = Math.min(rowsThatFit, Math.max(RANGE_ROWS, (long) MIN_ROWS_PER_RUN * runs.size()));
        // A range is off by at most a step in each run, which this makes half its size.
        step = (int) Math.max(MIN_SAMPLE_STEP, rangeRows / Math.max(1, 2 * runs.size()));
        if (rows > rangeRows) {
            chooseSplitters((int) Math.max(1, rangeRows / step));
        }
    }

    int count() {
        return runs.isEmpty() ? 0 : splitters.size() + 1;
    }

    /** Where a range starts in a run; range {@link #count} starts at the end. */
    int start(int range, int run) {
        if (range == 0) {
            return 0;
        }
        return range == count() ? runs.get(run).size() : cuts.get(range - 1)[run];
    }

    private void chooseSplitters(int samplesPerRange) {
        List<SortColumn> sampleKeys = IntStream.range(0, keys.size())
                .mapToObj(i ->
                        new SortColumn(i, keys.get(i).descending(), keys.get(i).nullsFirst()))
                .toList();
        List<Type> types = runs.getFirst().types();
        RowBuffer samples =
                new RowBuffer(keys.stream().map(key -> types.get(key.column())).toList(), memory);
        int[] runOfSample = sample(samples);
        RowSorter sorter = new RowSorter(sampleKeys, memory);
        int[] order = sorter.order(samples);
        KeyReader reader = new KeyReader(samples, sampleKeys);
        int[] seen = new int[runs.size()];
        for (int i = 0; i < samples.size(); i++) {
            int run = runOfSample[order[i]];
            if ((i + 1) % samplesPerRange == 0) {
                splitters.add(new Splitter(reader.key(order[i]), run));
                cuts.add(memory.ints(seen.length));
                System.arraycopy(seen, 0, cuts.getLast(), 0, seen.length);
            }
            seen[run]++;
        }
        sorter.free();
        samples.clear();
        memory.free(runOfSample);
    }

    /** Samples rows {@code step}, {@code 2 * step} and so on of every run, and tells each sample's run. */
    private int[] sample(RowBuffer into) {
        int[] runOfSample = memory.ints(runs.stream().mapToInt(this::samplesOf).sum());
        int[] rows = new int[Batch.MAX_ROWS];
        for (int run = 0; run < runs.size(); run++) {
            int samples = samplesOf(runs.get(run));
            Arrays.fill(runOfSample, into.size(), into.size() + samples, run);
            KeyReader reader = new KeyReader(runs.get(run), keys);
            for (int done = 0; done < samples; done += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, samples - done);
                for (int i = 0; i < count; i++) {
                    rows[i] = (done + i + 1) * step;
                }
                into.append(reader.gather(rows, count));
            }
        }
        return runOfSample;
    }

    private int samplesOf(RowBuffer run) {
        return (run.size() - 1) / step;
    }

    /** Searches one run between its samples. Different runs may be searched at once. */
    void locateCuts(int run) {
        KeyReader reader = new KeyReader(runs.get(run), keys);
        for (int i = 0; i < splitters.size(); i++) {
            Splitter splitter = splitters.get(i);
            int low = cuts.get(i)[run] * step;
            int high = Math.min(runs.get(run).size(), low + step);
            while (run != splitter.run() && low < high) {
                int middle = (low + high) >>> 1;
                int order = reader.compare(middle, splitter.key());
                if (order < 0 || (order == 0 && run < splitter.run())) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            cuts.get(i)[run] = high;
        }
    }

    /** Frees the cuts. */
    void free() {
        cuts.forEach(memory::free);
        cuts.clear();
    }
}
