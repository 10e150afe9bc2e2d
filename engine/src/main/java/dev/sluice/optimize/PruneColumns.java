package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drops every column that nothing above needs, so that scans do not read it and joins and sorts do not carry it. */
final class PruneColumns {
    private PruneColumns() {}

    static Plan apply(Plan plan) {
        return Plans.select(prune(plan, new HashSet<>(plan.outputs())), plan.outputs());
    }

    /** The result has at least the outputs that are wanted. */
    private static Plan prune(Plan plan, Set<Symbol> wanted) {
        return switch (plan) {
            case Plan.TableScan scan -> scan(scan, wanted);
            case Plan.SharedScan scan ->
                new Plan.SharedScan(
                        scan.shared(), at(scan.columns(), scan.outputs(), wanted), among(scan.outputs(), wanted));
            case Plan.Values values -> values(values, wanted);
            case Plan.Filter filter -> over(filter, prune(filter.input(), with(wanted, filter.conditions())));
            case Plan.Project project -> project(project, wanted);
            case Plan.Join join -> join(join, wanted);
            case Plan.Aggregate aggregate -> aggregate(aggregate, wanted);
            case Plan.UnionAll union -> union(union, wanted);
            case Plan.Expand expand -> expand(expand, wanted);
            case Plan.Removal removal ->
                over(removal, prune(removal.input(), with(wanted, List.of(removal.locator(), removal.adds()))));
            case Plan.Repeat repeat -> over(repeat, prune(repeat.input(), with(wanted, List.of(repeat.times()))));
            case Plan.Explode explode -> over(explode, prune(explode.input(), with(wanted, explode.lists())));
            case Plan.Recursion recursion -> Rewrites.mapInputs(recursion, PruneColumns::apply);
            case Plan.LastRound last -> last;
            case Plan.Sort sort ->
                over(
                        sort,
                        exactly(
                                sort.input(),
                                with(
                                        wanted,
                                        sort.keys().stream()
                                                .map(Plan.SortKey::column)
                                                .toList())));
            case Plan.Window window -> window(window, wanted);
            case Plan.FirstRows first -> over(first, exactly(first.input(), with(wanted, first.keys())));
            case Plan.Limit limit -> over(limit, prune(limit.input(), wanted));
        };
    }

    /** For an operator that stores its input: it has no outputs but the wanted. */
    private static Plan exactly(Plan plan, Set<Symbol> wanted) {
        Plan pruned = prune(plan, wanted);
        return Plans.select(pruned, among(pruned.outputs(), wanted));
    }

    private static Plan scan(Plan.TableScan scan, Set<Symbol> wanted) {
        Map<Symbol, Integer> columns = new LinkedHashMap<>(scan.columns());
        columns.keySet().retainAll(with(wanted, scan.filters()));
        return new Plan.TableScan(scan.table(), columns, scan.filters(), among(scan.outputs(), wanted));
    }

    private static Plan values(Plan.Values values, Set<Symbol> wanted) {
        List<List<Expr>> rows = values.rows().stream()
                .map(row -> at(row, values.outputs(), wanted))
                .toList();
        return new Plan.Values(among(values.outputs(), wanted), rows);
    }

    private static Plan project(Plan.Project project, Set<Symbol> wanted) {
        List<Expr> expressions = at(project.expressions(), project.outputs(), wanted);
        return new Plan.Project(
                prune(project.input(), Exprs.symbols(expressions)), among(project.outputs(), wanted), expressions);
    }

    private static Plan join(Plan.Join join, Set<Symbol> wanted) {
        if (join.kind() == Plan.JoinKind.MARK && !wanted.contains(join.outputs().getLast())) {
            return prune(join.left(), wanted);
        }
        List<Expr> used = new ArrayList<>(join.conditions());
        join.keys().forEach(key -> used.addAll(List.of(key.left(), key.right())));
        Set<Symbol> needed = with(wanted, used);
        Plan left = exactly(join.left(), needed);
        Plan right = exactly(join.right(), needed);
        return new Plan.Join(join.kind(), left, right, join.keys(), join.conditions(), among(join.outputs(), wanted));
    }

    private static Plan aggregate(Plan.Aggregate aggregate, Set<Symbol> wanted) {
        List<Plan.AggregateCall> calls = aggregate.calls().stream()
                .filter(call -> wanted.contains(call.output()))
                .toList();
        if (calls.isEmpty() && aggregate.keys().isEmpty()) {
            return Plans.oneRow();
        }
        Set<Symbol> needed = new HashSet<>(aggregate.keys());
        for (Plan.AggregateCall call : calls) {
            needed.addAll(call.arguments());
            if (call.filter() != null) {
                needed.add(call.filter());
            }
        }
        return new Plan.Aggregate(prune(aggregate.input(), needed), aggregate.keys(), calls);
    }

    private static Plan union(Plan.UnionAll union, Set<Symbol> wanted) {
        List<Plan> inputs = new ArrayList<>();
        List<List<Symbol>> columns = new ArrayList<>();
        for (int i = 0; i < union.inputs().size(); i++) {
            columns.add(at(union.columns().get(i), union.outputs(), wanted));
            inputs.add(prune(union.inputs().get(i), new HashSet<>(columns.getLast())));
        }
        return new Plan.UnionAll(inputs, columns, among(union.outputs(), wanted));
    }

    private static Plan expand(Plan.Expand expand, Set<Symbol> wanted) {
        List<List<Expr>> copies = expand.copies().stream()
                .map(copy -> at(copy, expand.outputs(), wanted))
                .toList();
        Set<Symbol> needed = Exprs.symbols(copies.stream().flatMap(List::stream).toList());
        return new Plan.Expand(prune(expand.input(), needed), among(expand.outputs(), wanted), copies);
    }

    private static Plan window(Plan.Window window, Set<Symbol> wanted) {
        List<WindowCall> calls = window.calls().stream()
                .filter(call -> wanted.contains(call.output()))
                .toList();
        if (calls.isEmpty()) {
            return prune(window.input(), wanted);
        }
        List<Expr> used = new ArrayList<>(window.keys());
        calls.forEach(call -> used.addAll(call.expressions()));
        return new Plan.Window(exactly(window.input(), with(wanted, used)), window.partition(), window.order(), calls);
    }

    private static Plan over(Plan.Unary node, Plan input) {
        return node.withInputs(List.of(input));
    }

    private static Set<Symbol> with(Set<Symbol> wanted, List<? extends Expr> used) {
        Set<Symbol> all = Exprs.symbols(used);
        all.addAll(wanted);
        return all;
    }

    private static List<Symbol> among(List<Symbol> columns, Set<Symbol> wanted) {
        return at(columns, columns, wanted);
    }

    /** The elements that stand at the places of the wanted columns. */
    private static <T> List<T> at(List<T> elements, List<Symbol> columns, Set<Symbol> wanted) {
        List<T> kept = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (wanted.contains(columns.get(i))) {
                kept.add(elements.get(i));
            }
        }
        return kept;
    }
}
