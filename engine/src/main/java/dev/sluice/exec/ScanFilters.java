package dev.sluice.exec;

import dev.sluice.evaluate.BoundsConditions;
import dev.sluice.exec.join.KeyFilter;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.WantedValues;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** All that can spare a scan work: its own conditions, and what joins learn from their build sides while the query runs. */
final class ScanFilters implements BoundsFilter {
    /** A column of the scan, as something further up the plan sees it. */
    record Origin(ScanFilters scan, int column, boolean partitionKey) {
        void add(KeyFilter filter) {
            scan.joinFilters.add(new JoinFilter(this, filter));
        }
    }

    private record JoinFilter(Origin origin, KeyFilter filter) {}

    private final List<Symbol> columns;
    private final BoundsFilter conditions;
    private final List<JoinFilter> joinFilters = new ArrayList<>();

    ScanFilters(List<Expr> conditions, List<Symbol> columns) {
        this.columns = columns;
        this.conditions = new BoundsConditions(conditions, columns);
    }

    @Override
    public boolean mayMatch(IntFunction<ColumnBounds> bounds) {
        return conditions.mayMatch(bounds)
                && joinFilters.stream()
                        .allMatch(join -> !join.filter().isReady()
                                || join.filter()
                                        .mayMatch(bounds.apply(join.origin().column())));
    }

    @Override
    public boolean looksAt(int column) {
        return conditions.looksAt(column)
                || joinFilters.stream().anyMatch(join -> join.origin().column() == column);
    }

    @Override
    public WantedValues wantedOf(int column) {
        return conditions.wantedOf(column);
    }

    @Override
    public boolean awaitsKeysOf(int column) {
        return joinFilters.stream()
                .anyMatch(join ->
                        join.origin().column() == column && !join.filter().isReady());
    }

    @Override
    public boolean awaitsPartitionValues() {
        return joinFilters.stream()
                .anyMatch(join -> join.origin().partitionKey() && !join.filter().isReady());
    }

    /** Conditions that only save work: the joins test the rows anyway. */
    List<Expr> rowFilters() {
        return joinFilters.stream()
                .flatMap(join ->
                        join.filter().conditionOn(columns.get(join.origin().column())).stream())
                .toList();
    }
}
