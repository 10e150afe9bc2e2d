package dev.sluice.bind;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Relation;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds a VALUES list. */
final class ValuesBinder {
    private ValuesBinder() {}

    static Source bind(Relation.Values values, Context context, @Nullable Outer outer) {
        RowClause clause = new RowClause(context, new Scope(List.of(), outer), "VALUES");
        ExpressionBinder binder = new ExpressionBinder(context, clause);
        List<List<Expr>> rows = new ArrayList<>();
        values.rows().forEach(_ -> rows.add(new ArrayList<>()));
        List<Symbol> outputs = new ArrayList<>();
        boolean readsColumns = false;
        for (int column = 0; column < values.rows().getFirst().size(); column++) {
            List<Operand> cells = new ArrayList<>();
            for (List<Expression> row : values.rows()) {
                cells.add(binder.bind(row.get(column)));
            }
            // As in DuckDB, the first row's literals keep their own types, and only later ones adapt.
            cells.set(0, Operand.of(cells.getFirst().expr()));
            List<Expr> same = Forms.unify(cells, values.position());
            for (int row = 0; row < same.size(); row++) {
                rows.get(row).add(same.get(row));
                readsColumns |= same.get(row).anyMatch(Symbol.class::isInstance);
            }
            outputs.add(new Symbol("col" + column, same.getFirst().type()));
        }
        return new Source(
                readsColumns ? computed(outputs, rows, clause.subqueries()) : new Plan.Values(outputs, rows),
                outputs.stream()
                        .map(output -> Binding.of(output.name(), output))
                        .toList());
    }

    /** Cells that read subqueries or outer columns are computed from the row's number. */
    private static Plan computed(List<Symbol> outputs, List<List<Expr>> rows, Subqueries subqueries) {
        Symbol number = new Symbol("row", Type.BIGINT);
        List<List<Expr>> numbers = IntStream.range(0, rows.size())
                .mapToObj(row -> List.of(Exprs.bigint(row)))
                .toList();
        List<Expr> columns = new ArrayList<>();
        for (Symbol output : outputs) {
            List<Expr> branches = new ArrayList<>();
            for (int row = 0; row < rows.size(); row++) {
                branches.add(Exprs.compare(Operators.EQUAL, number, Exprs.bigint(row)));
                branches.add(rows.get(row).get(columns.size()));
            }
            branches.add(Exprs.nullOf(output.type()));
            columns.add(new Expr.Form(Expr.Form.Kind.CASE, output.type(), branches));
        }
        return new Plan.Project(
                subqueries.joinTo(new Plan.Values(List.of(number), numbers), columns), outputs, columns);
    }
}
