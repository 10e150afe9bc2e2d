package dev.sluice.spark.translate;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.plan.WindowCall;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One query, with a step of its WITH clause for each node of a plan. */
final class PlanSql {
    private final Translator context;
    private final ExprSql exprs;
    private final List<String> steps = new ArrayList<>();

    /**
     * A node's rows. A subquery has no order in Spark, so a sort is put off until a limit or the result needs it.
     *
     * @param order by columns that the step has, though they may be no outputs of the node
     */
    record Step(String name, List<Plan.SortKey> order) {
        List<Symbol> withOrderColumns(List<Symbol> columns) {
            return Stream.concat(columns.stream(), order.stream().map(Plan.SortKey::column))
                    .distinct()
                    .toList();
        }
    }

    PlanSql(Translator context) {
        this.context = context;
        exprs = context.exprs;
    }

    /** The whole query, given its last SELECT. */
    String ending(String select) {
        return "WITH\n" + String.join(",\n", steps) + "\n" + select;
    }

    /** SQL has no rows without columns. */
    static String select(Stream<String> columns) {
        String list = columns.distinct().collect(Collectors.joining(", "));
        return "SELECT " + (list.isEmpty() ? "true AS present" : list);
    }

    private String select(List<Symbol> columns) {
        return select(columns.stream().map(exprs::of));
    }

    private String as(String sql, Symbol column) {
        return sql.equals(exprs.of(column)) ? sql : sql + " AS " + exprs.of(column);
    }

    private Step add(String sql, List<Plan.SortKey> order) {
        String name = "step_" + (steps.size() + 1);
        steps.add("  " + name + " AS (" + sql + ")");
        return new Step(name, order);
    }

    private Step add(String sql) {
        return add(sql, List.of());
    }

    private String from(Plan input) {
        return " FROM " + of(input).name();
    }

    private String where(List<Expr> conditions) {
        return conditions.isEmpty() ? "" : " WHERE " + exprs.joined(conditions, " AND ");
    }

    Step of(Plan plan) {
        return switch (plan) {
            case Plan.TableScan scan -> {
                ScanSql.Source source = context.scans.of(scan);
                Step all = add(source.sql());
                yield source.conditions().isEmpty()
                        ? all
                        : add(select(scan.outputs()) + " FROM " + all.name() + where(source.conditions()));
            }
            case Plan.SharedScan scan -> shared(scan);
            case Plan.Values values -> add(values(values));
            case Plan.Filter filter -> {
                Step input = of(filter.input());
                yield add("SELECT * FROM " + input.name() + where(filter.conditions()), input.order());
            }
            case Plan.Project project -> project(project);
            case Plan.Join join -> join(join);
            case Plan.Aggregate aggregate -> aggregate(aggregate);
            case Plan.UnionAll union -> add(union(union));
            case Plan.Expand expand -> expand(expand);
            case Plan.Repeat repeat ->
                add(select(repeat.outputs()) + from(repeat.input()) + " LATERAL VIEW explode(array_repeat(true, "
                        + SparkTypes.cast(exprs.of(repeat.times()), Type.INTEGER) + ")) repeats");
            case Plan.Explode explode -> explode(explode);
            case Plan.Sort sort -> {
                sort.keys()
                        .forEach(key -> SparkTypes.checkComparable(key.column().type()));
                yield new Step(of(sort.input()).name(), sort.keys());
            }
            case Plan.Window window -> window(window);
            case Plan.FirstRows first -> {
                String from = from(first.input());
                String number = new WindowSql(first, exprs, context.definitions).of(WindowCall.rowNumber());
                yield add(select(first.outputs()) + " FROM (SELECT *, " + number + " AS place" + from
                        + ") WHERE place <= " + first.count());
            }
            case Plan.Limit limit -> limit(limit);
            case Plan.Removal _ -> throw new IllegalStateException("A COPY removes no rows");
            case Plan.Recursion _, Plan.LastRound _ -> throw Refusal.of("WITH RECURSIVE");
        };
    }

    private Step shared(Plan.SharedScan scan) {
        Step table = context.cached(scan.shared());
        List<String> columns = new ArrayList<>();
        for (int i = 0; i < scan.outputs().size(); i++) {
            columns.add(as(exprs.of(scan.columns().get(i)), scan.outputs().get(i)));
        }
        List<Plan.SortKey> order = new ArrayList<>();
        for (Plan.SortKey key : table.order()) {
            Symbol own = new Symbol(key.column().name(), key.column().type());
            columns.add(as(exprs.of(key.column()), own));
            order.add(new Plan.SortKey(own, key.descending(), key.nullsFirst()));
        }
        return add(select(columns.stream()) + " FROM " + table.name(), order);
    }

    private String values(Plan.Values values) {
        if (values.rows().isEmpty()) {
            return context.scans.noRows(values.outputs());
        }
        if (values.outputs().isEmpty()) {
            return select(List.of()) + " FROM range(" + values.rows().size() + ")";
        }
        // Spark's VALUES takes only what it can fold.
        boolean constant = values.rows().stream().flatMap(List::stream).allMatch(Expr.Constant.class::isInstance);
        String rows = values.rows().stream()
                .map(row -> constant ? "(" + exprs.list(row) + ")" : "SELECT " + exprs.list(row))
                .collect(Collectors.joining(constant ? ", " : " UNION ALL "));
        return "SELECT * FROM (" + (constant ? "VALUES " : "") + rows + ") AS given(" + exprs.list(values.outputs())
                + ")";
    }

    private Step project(Plan.Project project) {
        Step input = of(project.input());
        Map<Symbol, Expr> own = Exprs.definitions(project.outputs(), project.expressions());
        own.forEach(context.definitions::putIfAbsent);
        return add(
                select(input.withOrderColumns(project.outputs()).stream()
                                .map(column -> as(exprs.of(own.getOrDefault(column, column)), column)))
                        + " FROM " + input.name(),
                input.order());
    }

    private Step join(Plan.Join join) {
        String left = of(join.left()).name();
        String right = of(join.right()).name();
        List<Expr> conditions = new ArrayList<>();
        join.keys()
                .forEach(key -> conditions.add(Exprs.compare(
                        key.nullsMatch() ? Operators.NOT_DISTINCT : Operators.EQUAL, key.left(), key.right())));
        conditions.addAll(join.conditions());
        String on = conditions.isEmpty() ? "true" : exprs.joined(conditions, " AND ");
        if (join.kind() == Plan.JoinKind.MARK) {
            Symbol mark = join.outputs().getLast();
            String exists = "EXISTS (SELECT true FROM " + right + " WHERE " + on + ")";
            return add(select(join.outputs().stream()
                            .map(column -> as(column.equals(mark) ? exists : exprs.of(column), column)))
                    + " FROM " + left);
        }
        String kind = (join.kind().givesPairs() ? "" : "LEFT ") + join.kind();
        return add(select(join.outputs()) + " FROM " + left + " " + kind + " JOIN " + right + " ON " + on);
    }

    private Step aggregate(Plan.Aggregate aggregate) {
        if (aggregate.outputs().isEmpty()) {
            return add(select(List.of()));
        }
        String from = from(aggregate.input());
        boolean onlyPacks = GroupSql.isFirstStep(aggregate);
        String select = select(Stream.concat(
                aggregate.keys().stream().map(exprs::of),
                aggregate.calls().stream()
                        .map(call ->
                                as(onlyPacks ? context.groups.pack(call) : context.groups.of(call), call.output()))));
        return add(select
                + from
                + (onlyPacks || aggregate.keys().isEmpty() ? "" : " GROUP BY " + exprs.keys(aggregate.keys())));
    }

    private String union(Plan.UnionAll union) {
        List<String> selects = new ArrayList<>();
        for (Plan input : union.inputs()) {
            List<Symbol> columns = union.columns().get(selects.size());
            String from = from(input);
            selects.add(select(IntStream.range(0, columns.size())
                            .mapToObj(i ->
                                    as(exprs.of(columns.get(i)), union.outputs().get(i))))
                    + from);
        }
        return String.join(" UNION ALL ", selects);
    }

    private Step expand(Plan.Expand expand) {
        String from = from(expand.input());
        List<Symbol> outputs = expand.outputs();
        List<Symbol> added = outputs.stream()
                .filter(column -> !expand.input().outputs().contains(column))
                .toList();
        String copies = expand.copies().stream()
                .map(copy -> added.stream()
                        .map(column -> ", '" + exprs.of(column) + "', " + exprs.of(copy.get(outputs.indexOf(column))))
                        .collect(Collectors.joining("", "named_struct('copied', true", ")")))
                .collect(Collectors.joining(", "));
        return add(select(outputs) + from + " LATERAL VIEW inline(array(" + copies + ")) copies");
    }

    private Step explode(Plan.Explode explode) {
        List<Symbol> lists = explode.lists();
        if (lists.stream().anyMatch(list -> list.type().id() != TypeId.LIST)) {
            throw Refusal.of("unnest of a map");
        }
        String from = from(explode.input());
        String select = select(explode.outputs().stream().map(column -> {
            int list = explode.elements().indexOf(column);
            return as(
                    column.equals(explode.ordinal())
                            ? "place + 1L"
                            : list < 0 ? exprs.of(column) : "zipped.`" + list + "`",
                    column);
        }));
        String zipped = lists.stream()
                .map(list -> "coalesce(" + exprs.of(list) + ", " + SparkTypes.cast("array()", list.type()) + ")")
                .collect(Collectors.joining(", ", "arrays_zip(", ")"));
        return add(select + from + " LATERAL VIEW " + (explode.keepsEmpty() ? "OUTER " : "") + "posexplode(" + zipped
                + ") elements AS place, zipped");
    }

    private Step window(Plan.Window window) {
        String from = from(window.input());
        WindowSql calls = new WindowSql(window, exprs, context.definitions);
        return add(select(Stream.concat(
                        window.input().outputs().stream().map(exprs::of),
                        window.calls().stream()
                                .map(call -> as(
                                        call.frame().unit() == Frame.Unit.ONCE
                                                ? context.groups.pack(
                                                        call,
                                                        calls.partitionAndOrder(),
                                                        !window.order().isEmpty())
                                                : calls.of(call),
                                        call.output()))))
                + from);
    }

    private static boolean hasAtMostOneRow(Plan plan) {
        return switch (plan) {
            case Plan.Aggregate aggregate -> aggregate.keys().isEmpty();
            case Plan.Values values -> values.rows().size() <= 1;
            case Plan.Join join ->
                join.kind() != Plan.JoinKind.FULL && hasAtMostOneRow(join.left()) && hasAtMostOneRow(join.right());
            case Plan.Project _, Plan.Filter _ -> hasAtMostOneRow(plan.inputs().getFirst());
            default -> false;
        };
    }

    private Step limit(Plan.Limit limit) {
        Step input = of(limit.input());
        boolean takesAll = limit.count() == Long.MAX_VALUE;
        if (takesAll && limit.offset() == 0) {
            return input;
        }
        if (input.order().isEmpty()
                && limit.count() > 0
                && !limit.outputs().isEmpty()
                && !hasAtMostOneRow(limit.input())) {
            throw Refusal.ofUnordered("LIMIT or OFFSET");
        }
        if ((takesAll ? 0 : limit.count()) > Integer.MAX_VALUE - limit.offset()) {
            throw Refusal.of("A LIMIT and OFFSET of over " + Integer.MAX_VALUE + " rows");
        }
        return add(
                "SELECT * FROM " + input.name() + (input.order().isEmpty() ? "" : " " + exprs.order(input.order()))
                        + (takesAll ? "" : " LIMIT " + limit.count())
                        + (limit.offset() == 0 ? "" : " OFFSET " + limit.offset()),
                input.order());
    }
}
