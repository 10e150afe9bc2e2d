package dev.sluice.expression;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Shared;
import dev.sluice.plan.Symbol;
import dev.sluice.plan.WindowCall;
import dev.sluice.sql.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints a plan, one node a line, with each node's inputs indented beneath it, and then the shared plans that it reads. */
public final class PlanText {
    private PlanText() {}

    public static List<String> lines(Plan plan) {
        return lines(plan, _ -> "");
    }

    /** With more text at the end of each node's line. */
    public static List<String> lines(Plan plan, Function<Plan, String> suffix) {
        List<String> lines = new ArrayList<>();
        List<Shared> shared = Shared.beneath(plan);
        Function<Plan, String> text =
                node -> (node instanceof Plan.SharedScan scan ? "Read " + title(scan.shared(), shared) : "")
                        + node(node)
                        + suffix.apply(node);
        append(plan, "", text, lines);
        for (Shared each : shared) {
            lines.add("Shared " + title(each, shared));
            append(each.plan(), "  ", text, lines);
        }
        return lines;
    }

    private static String title(Shared one, List<Shared> all) {
        return "#" + (all.indexOf(one) + 1) + " " + one.name();
    }

    private static void append(Plan plan, String indent, Function<Plan, String> text, List<String> lines) {
        lines.add(indent + text.apply(plan));
        for (Plan input : plan.inputs()) {
            append(input, indent + "  ", text, lines);
        }
    }

    private static String node(Plan plan) {
        return switch (plan) {
            case Plan.TableScan scan -> "Scan " + scan.table().description() + where(scan.filters()) + outputs(scan);
            case Plan.SharedScan scan -> outputs(scan);
            case Plan.Values values -> "Values (" + values.rows().size() + " rows)" + outputs(values);
            case Plan.Filter filter -> "Filter " + conditions(filter.conditions());
            case Plan.Project project -> ("Project " + columns(project)).stripTrailing();
            case Plan.Join join ->
                "Join " + Names.key(join.kind().name()) + list(" on ", join.keys(), PlanText::key)
                        + where(join.conditions()) + outputs(join);
            case Plan.Aggregate aggregate ->
                "Aggregate" + list(" ", aggregate.calls(), PlanText::call)
                        + list(" by ", aggregate.keys(), Symbol::name);
            case Plan.UnionAll union -> "Union all" + outputs(union);
            case Plan.Expand expand -> "Expand to " + expand.copies().size() + " sets" + outputs(expand);
            case Plan.Removal removal -> "Remove rows by " + removal.locator();
            case Plan.Repeat repeat -> "Repeat by " + repeat.times();
            case Plan.Explode explode ->
                list("Unnest ", explode.lists(), Symbol::name) + (explode.keepsEmpty() ? " keeping empty lists" : "");
            case Plan.Recursion recursion ->
                "Recursion " + recursion.table().name() + (recursion.distinct() ? " distinct" : "")
                        + outputs(recursion);
            case Plan.LastRound last -> "Last round of " + last.table().name() + outputs(last);
            case Plan.Window window -> list("Window ", window.calls(), PlanText::windowCall) + partitioning(window);
            case Plan.FirstRows first -> "First " + first.count() + " rows" + partitioning(first);
            case Plan.Sort sort -> list("Sort ", sort.keys(), PlanText::sortKey);
            case Plan.Limit limit ->
                "Limit " + (limit.count() == Long.MAX_VALUE ? "all" : String.valueOf(limit.count()))
                        + (limit.offset() == 0 ? "" : " offset " + limit.offset());
        };
    }

    private static String columns(Plan.Project project) {
        List<String> columns = new ArrayList<>();
        for (int i = 0; i < project.outputs().size(); i++) {
            String name = project.outputs().get(i).name();
            String expression = ExprText.of(project.expressions().get(i));
            columns.add(expression.equals(name) ? name : expression + " AS " + name);
        }
        return String.join(", ", columns);
    }

    private static String key(Plan.JoinKey key) {
        return ExprText.infix(key.nullsMatch() ? "IS NOT DISTINCT FROM" : "=", List.of(key.left(), key.right()));
    }

    private static String call(Plan.AggregateCall call) {
        return call.function().name() + (call.distinct() ? "(DISTINCT " : "(") + ExprText.list(call.arguments()) + ")"
                + (call.filter() == null ? "" : " FILTER (" + call.filter() + ")");
    }

    private static String windowCall(WindowCall call) {
        Frame frame = call.frame();
        return call.function().name() + (call.distinct() ? "(DISTINCT " : "(") + ExprText.list(call.arguments()) + ")"
                + (call.filter() == null ? "" : " FILTER (" + ExprText.of(call.filter()) + ")")
                + (frame.isWhole()
                        ? ""
                        : " " + frame.unit() + " " + frame.start().side() + " to "
                                + frame.end().side());
    }

    private static String partitioning(Plan.Partitioned node) {
        return list(" by ", node.partition(), Symbol::name) + list(" order ", node.order(), PlanText::sortKey);
    }

    private static String sortKey(Plan.SortKey key) {
        return key.column() + (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : "");
    }

    private static String where(List<Expr> conditions) {
        return conditions.isEmpty() ? "" : " where " + conditions(conditions);
    }

    private static String conditions(List<Expr> conditions) {
        return list("", conditions, ExprText::of);
    }

    private static String outputs(Plan plan) {
        return " -> [" + list("", plan.outputs(), Symbol::name) + "]";
    }

    private static <T> String list(String prefix, List<T> parts, Function<T, String> text) {
        return parts.isEmpty() ? "" : parts.stream().map(text).collect(Collectors.joining(", ", prefix, ""));
    }
}
