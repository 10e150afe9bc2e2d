package dev.sluice.exec.aggregate;

import dev.sluice.evaluate.Booleans;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Flattener;
import dev.sluice.vector.Vector;
import java.util.List;
import java.util.function.Consumer;

/** One worker's groups, and its distinct rows for each DISTINCT feed. */
final class LocalAggregation {
    private final AggregateSpec spec;
    private final GroupTable groups;
    private final List<FeedInput> plainInputs;
    private final List<FeedInput> distinctInputs;
    private final List<GroupTable> distinctRows;

    LocalAggregation(AggregateSpec spec, MemoryAccount memory) {
        this.spec = spec;
        groups = new GroupTable(spec.keyTypes(), spec.functions(), memory);
        plainInputs = spec.plainFeeds().stream()
                .map(feed -> new FeedInput(
                        feed, feed.arguments().stream().mapToInt(i -> i).toArray()))
                .toList();
        distinctInputs = spec.distinctFeeds().stream()
                .map(feed -> new FeedInput(feed, spec.distinctColumns(feed)))
                .toList();
        distinctRows = spec.distinctFeeds().stream()
                .map(feed -> new GroupTable(spec.distinctTypes(feed), List.of(), memory))
                .toList();
    }

    GroupTable groups() {
        return groups;
    }

    GroupTable distinctRows(int feed) {
        return distinctRows.get(feed);
    }

    void add(Batch batch) {
        groups.locate(batch.columns(), batch.size());
        for (FeedInput input : plainInputs) {
            Batch selected = input.select(batch);
            FlatVector[] arguments = input.flattenArguments(selected);
            for (int function : input.feed.functions()) {
                if (selected.size() == batch.size()) {
                    groups.update(function, arguments, batch.size());
                } else if (selected.size() > 0) {
                    groups.update(function, arguments, input.passed, selected.size());
                }
            }
        }
        for (int feed = 0; feed < distinctInputs.size(); feed++) {
            Batch selected = distinctInputs.get(feed).select(batch);
            distinctRows.get(feed).locate(selected.columns(), selected.size());
        }
    }

    /** Adds rows of a DISTINCT feed that are known to be distinct over the whole input. */
    void addDistinct(int feed, Batch rows) {
        FeedInput input = distinctInputs.get(feed);
        groups.locate(rows.columns(), rows.size());
        FlatVector[] arguments = input.flattenArguments(rows);
        for (int function : input.feed.functions()) {
            groups.update(function, arguments, rows.size());
        }
    }

    /** Gives the results, where this worker has seen all rows of its groups, and is empty afterwards. */
    void finishAlone(Consumer<Batch> consumer) {
        for (int i = 0; i < spec.distinctFeeds().size(); i++) {
            int feed = i;
            distinctRows.get(feed).finish(rows -> addDistinct(feed, rows));
        }
        groups.finish(consumer);
    }

    /** Takes a feed's columns from a batch, at the rows that pass its filter. The arguments are the last columns. */
    private static final class FeedInput {
        final AggregateSpec.Feed feed;
        final int[] passed;
        private final int[] columns;
        private final Vector[] picked;
        private final BatchSelector selector;
        private final Flattener[] flatteners;
        private final FlatVector[] arguments;

        FeedInput(AggregateSpec.Feed feed, int[] columns) {
            this.feed = feed;
            this.columns = columns;
            passed = new int[feed.filter() == AggregateSpec.NO_FILTER ? 0 : Batch.MAX_ROWS];
            picked = new Vector[columns.length];
            selector = new BatchSelector(columns.length);
            flatteners = Flattener.array(feed.arguments().size());
            arguments = new FlatVector[flatteners.length];
        }

        Batch select(Batch batch) {
            Batch all = batch.pick(columns, picked);
            if (feed.filter() == AggregateSpec.NO_FILTER) {
                return all;
            }
            return selector.select(all, passed, Booleans.selectTrue(batch.column(feed.filter()), batch.size(), passed));
        }

        FlatVector[] flattenArguments(Batch selected) {
            int first = columns.length - arguments.length;
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = flatteners[i].flatten(selected.column(first + i), selected.size());
            }
            return arguments;
        }
    }
}
