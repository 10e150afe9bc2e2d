package dev.sluice.bind;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.TableWrite;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Nesting;
import dev.sluice.sql.Query;
import dev.sluice.sql.Relation;
import dev.sluice.sql.RowChange;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds DELETE and UPDATE, and has what MERGE shares with them. Each is one plan over one scan of the table, which ends in a
 * {@link Plan.Removal}.
 */
final class RowChangeBinder {
    private static final String AMBIGUOUS_UPDATE =
            "This UPDATE gives one row of %s different values, since several rows of its FROM"
                    + " match it. Narrow the WHERE, or keep one row for each key, as with QUALIFY row_number() OVER (...) = 1";

    private final Context context;
    private final TableWrite write;
    private final TableColumns columns;
    private final Source target;
    private final Symbol locator;
    private final Symbol rowId;

    RowChangeBinder(RowChange.Target written, StoredTable table, TableWrite write, Context around) {
        Context inside = around;
        for (Query.Definition definition : written.with()) {
            inside = inside.with(definition);
        }
        context = inside;
        this.write = write;
        columns = new TableColumns(written.table().name(), table.declared(), around);
        target = Source.of(table).as(written.alias(), List.of());
        locator = target.plan().outputs().get(table.locatorColumn());
        rowId = target.plan().outputs().get(table.rowIdColumn());
    }

    Plan bind(RowChange change) {
        return context.budget()
                .nested(Nesting.QUERY_LEVELS, change.target().table().position(), () -> {
                    if (change instanceof RowChange.Delete delete) {
                        return delete(delete);
                    }
                    return change instanceof RowChange.Update update
                            ? update(update)
                            : new MergeBinder((RowChange.Merge) change, this).bind();
                });
    }

    Context context() {
        return context;
    }

    TableColumns columns() {
        return columns;
    }

    Source target() {
        return target;
    }

    Symbol locator() {
        return locator;
    }

    private Plan delete(RowChange.Delete delete) {
        Source rows = matching(delete.using(), delete.where());
        return removal(projected(rows.plan(), List.of(), locator, Exprs.FALSE), null);
    }

    private Plan update(RowChange.Update update) {
        Source rows = matching(update.from(), update.where());
        RowClause clause = new RowClause(context, scopeOf(rows), "UPDATE");
        List<Expr> values = Exprs.map(assigned(update.assignments(), clause), clause.subqueries()::simplify);
        Plan plan = projected(clause.subqueries().joinTo(rows.plan(), values), values, locator, Exprs.TRUE);
        if (update.from() != null) {
            // Matches that agree count as one.
            List<Symbol> outputs = plan.outputs();
            List<Symbol> keys = new ArrayList<>(List.of(outputs.get(values.size())));
            update.assignments().forEach(each -> keys.add(outputs.get(columns.placeOf(each.column()))));
            plan = Plans.select(Windows.distinctOn(plan, keys, List.of()), outputs);
        }
        return removal(plan, AMBIGUOUS_UPDATE.replace("%s", columns.table()));
    }

    /** The target's rows that pass, each with every row of the other relation that lets it. */
    private Source matching(@Nullable Relation other, @Nullable Expression where) {
        Source rows = target;
        if (other != null) {
            Source second = FromBinder.prepare(other, context, Hints.NONE.and(where, context))
                    .bind(null);
            rows = join(Relation.Join.Kind.INNER, second, other, null, List.of());
        }
        if (where == null) {
            return rows;
        }
        RowClause clause = new RowClause(context, scopeOf(rows), "WHERE");
        Expr condition = new ExpressionBinder(context, clause).bindAs(where, Type.BOOLEAN);
        return rows.withPlan(clause.subqueries().filter(rows.plan(), condition));
    }

    /** The target is on the left. */
    Source join(Relation.Join.Kind kind, Source second, Relation written, @Nullable Expression on, List<String> using) {
        Relation.Join join =
                new Relation.Join(kind, written, written, on, using, Relation.Join.Mode.PLAIN, written.position());
        return JoinBinder.of(join, context, target, second);
    }

    static Scope scopeOf(Source source) {
        return new Scope(source.columns(), source.virtual(), null);
    }

    /** The row as it is, and its id. */
    List<Expr> oldRow() {
        List<Expr> row = new ArrayList<>();
        target.columns().subList(0, columns.size()).forEach(column -> row.add(column.use()));
        row.add(rowId);
        return row;
    }

    /** The row after these assignments, and its id. */
    List<Expr> assigned(List<RowChange.Assignment> assignments, Clause clause) {
        List<Expr> row = oldRow();
        Set<Integer> places = new HashSet<>();
        for (RowChange.Assignment assignment : assignments) {
            int place = context.budget().nested(0, assignment.position(), () -> columns.placeOf(assignment.column()));
            if (!places.add(place)) {
                throw TableColumns.twice(assignment.column()).at(assignment.position());
            }
            row.set(
                    place,
                    columns.cell(
                            place, assignment.value(), new ExpressionBinder(context, clause), assignment.position()));
        }
        return row;
    }

    /** The row to add with its id, if there can be one; then the locator of the row to remove, and whether to add. */
    Plan projected(Plan input, List<Expr> row, Expr removed, Expr adds) {
        List<Symbol> outputs = new ArrayList<>();
        if (!row.isEmpty()) {
            outputs.addAll(columns.symbols());
            outputs.add(new Symbol(rowId.name(), Type.BIGINT));
        }
        outputs.addAll(List.of(new Symbol("locator", Type.BIGINT), new Symbol("adds", Type.BOOLEAN)));
        return new Plan.Project(
                input,
                outputs,
                Stream.concat(row.stream(), Stream.of(removed, adds)).toList());
    }

    /** Over what {@link #projected} gives. */
    Plan removal(Plan rows, @Nullable String ifRepeated) {
        List<Symbol> outputs = rows.outputs();
        int width = outputs.size() - 2;
        return Plans.select(
                new Plan.Removal(rows, write, outputs.get(width), outputs.getLast(), ifRepeated),
                outputs.subList(0, width));
    }
}
