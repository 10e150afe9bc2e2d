package dev.sluice.exec;

import dev.sluice.exec.pipeline.Funnel;
import dev.sluice.exec.pipeline.Meter;
import dev.sluice.exec.pipeline.Pipeline;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Source;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.exec.stream.ProjectTransform;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.Scan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pipeline that has no sink yet, with what is known about its rows. Planning changes it in place as it goes up. */
final class Flow {
    private final Source source;
    private final @Nullable Scan scan;
    private final List<Transform> transforms = new ArrayList<>();

    /** The stages that must run first, in order. */
    private final List<Stage> before;

    /** What to close once this pipeline has run. */
    private final List<Runnable> releases = new ArrayList<>();

    /** The stages that push rows into a {@link Funnel}, and so must come after all others. */
    private List<Stage> feeders = List.of();

    private List<Symbol> layout;

    private boolean ordered;

    /** The columns that still carry a partition key of the scan, each with its place in the scan's request. */
    private Map<Symbol, Integer> partitionKeys = Map.of();

    /** The partition keys whose every combination lies within one morsel, once the scan has agreed to that. */
    private Set<Integer> keptTogether = Set.of();

    /** The columns for which dropping a scan's rows with some value only drops this flow's rows with that value. */
    private Map<Symbol, ScanFilters.Origin> origins = Map.of();

    Flow(Source source, @Nullable Scan scan, List<Stage> before, List<Symbol> layout, boolean ordered) {
        this.source = source;
        this.scan = scan;
        this.before = new ArrayList<>(before);
        this.layout = layout;

        this.ordered = ordered;
    }

    List<Symbol> layout() {
        return layout;
    }

    /** Whether users may rely on the order of its rows. */
    boolean isOrdered() {
        return ordered;
    }

    void setPartitionKeys(Map<Symbol, Integer> keys) {
        partitionKeys = keys;
    }

    Map<Symbol, ScanFilters.Origin> origins() {
        return origins;
    }

    /** A transform ends all origins, unless they are set again after it is added. */
    void setOrigins(Map<Symbol, ScanFilters.Origin> columns) {
        origins = columns;
    }

    void runFirst(List<Stage> stages) {
        before.addAll(0, stages);
    }

    /** Notes that the source has rows which are equal in all these columns in the same morsel. */
    void setKeptTogether(List<Symbol> columns) {
        partitionKeys = new HashMap<>();
        columns.forEach(column -> partitionKeys.put(column, columns.indexOf(column)));
        keptTogether = Set.copyOf(partitionKeys.values());
    }

    void forgetOrder() {
        ordered = false;
    }

    void runAfter(List<Stage> stages) {
        before.addAll(stages);
    }

    void measure(Meter meter) {
        transforms.add(meter);
    }

    void feedFrom(List<Stage> stages) {
        feeders = stages;
    }

    void releaseAfterRun(Runnable release) {
        releases.add(release);
    }

    void add(Transform transform, List<Symbol> outputs) {
        transforms.add(transform);
        origins = Map.of();
        layout = outputs;
    }

    void project(List<Symbol> outputs, List<? extends Expr> expressions) {
        partitionKeys = carry(partitionKeys, outputs, expressions);
        origins = carry(origins, outputs, expressions);
        if (!expressions.equals(layout)) {
            transforms.add(new ProjectTransform(List.copyOf(expressions), layout));
        }
        layout = outputs;
    }

    private static <T> Map<Symbol, T> carry(
            Map<Symbol, T> known, List<Symbol> outputs, List<? extends Expr> expressions) {
        Map<Symbol, T> carried = new HashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            if (expressions.get(i) instanceof Symbol symbol && known.containsKey(symbol)) {
                carried.put(outputs.get(i), known.get(symbol));
            }
        }
        return carried;
    }

    /** Arranges, if it can, that rows which are equal in these columns come in the same morsel. */
    boolean keepTogether(List<Symbol> columns) {
        List<Integer> keys = columns.stream()
                .map(partitionKeys::get)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (keptTogether.isEmpty() && !keys.isEmpty() && scan != null && scan.keepTogether(keys)) {
            keptTogether = Set.copyOf(keys);
        }
        boolean together = !keptTogether.isEmpty() && keys.containsAll(keptTogether);
        if (together) {
            transforms.forEach(Transform::keepMorselsWhole);
        }
        return together;
    }

    /** All stages up to and including this pipeline, ending in the sink. */
    List<Stage> into(Sink sink) {
        List<Stage> stages = new ArrayList<>(before);
        Pipeline pipeline = new Pipeline(source, List.copyOf(transforms), sink);
        if (source instanceof Funnel funnel) {
            funnel.leadTo(pipeline);
            stages.addAll(feeders);
        }
        stages.add(new Stage(pipeline, scan, List.copyOf(releases)));
        // The stages of a shared plan are there once for each of its readers.
        Set<Stage> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        stages.removeIf(stage -> !seen.add(stage));
        return stages;
    }
}
