package dev.sluice.statement;

import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Query;
import dev.sluice.sql.Relation;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.Statement;
import dev.sluice.sql.TreeRewriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the function calls that a statement will bind. Those in a CTE that nothing names are not among them. */
final class Calls extends TreeRewriter {
    private final List<Expression.Call> found = new ArrayList<>();
    private final Set<String> tablesNamed = new HashSet<>();

    List<Expression.Call> in(Statement statement) {
        if (statement instanceof Statement.Select select) {
            query(select.query());
        } else if (statement instanceof Statement.Copy copy) {
            query(copy.query());
        } else if (statement instanceof Statement.Assert check) {
            query(check.query());
        } else if (statement instanceof Statement.CreateView create
                && !create.creation().ifNotExists()) {
            query(create.query());
        } else if (statement instanceof Statement.CreateTable create
                && !create.creation().ifNotExists()
                && create.query() != null) {
            query(create.query().query());
        } else if (statement instanceof Statement.Insert insert && insert.query() != null) {
            query(insert.query());
        } else if (statement instanceof RowChange change) {
            rowChange(change);
            namedDefinitions(change.target().with());
        }
        return found;
    }

    private void rowChange(RowChange change) {
        if (change instanceof RowChange.Delete delete) {
            source(delete.using(), delete.where());
        } else if (change instanceof RowChange.Update update) {
            source(update.from(), update.where());
            assignments(update.assignments());
        } else if (change instanceof RowChange.Merge merge) {
            source(merge.source(), merge.on());
            for (RowChange.When clause : merge.clauses()) {
                source(null, clause.condition());
                if (clause.action() instanceof RowChange.Assign assign) {
                    assignments(assign.assignments());
                } else if (clause.action() instanceof RowChange.Add add) {
                    add.row().forEach(cell -> cell.ifPresent(this::expression));
                }
            }
        }
    }

    private void source(@Nullable Relation relation, @Nullable Expression condition) {
        Optional.ofNullable(relation).ifPresent(this::relation);
        Optional.ofNullable(condition).ifPresent(this::expression);
    }

    private void assignments(List<RowChange.Assignment> assignments) {
        assignments.forEach(assignment -> assignment.value().ifPresent(this::expression));
    }

    @Override
    public Query query(Query query) {
        super.query(
                new Query(List.of(), query.select(), query.orderBy(), query.limit(), query.offset(), query.position()));
        namedDefinitions(query.with());
        return query;
    }

    private void namedDefinitions(List<Query.Definition> with) {
        for (Query.Definition definition : with.reversed()) {
            if (tablesNamed.contains(Names.key(definition.name()))) {
                query(definition.query());
            }
        }
    }

    @Override
    public Relation relation(Relation relation) {
        if (relation instanceof Relation.Named table) {
            tablesNamed.add(Names.key(table.name()));
        }
        return super.relation(relation);
    }

    @Override
    public Expression expression(Expression expression) {
        if (expression instanceof Expression.Call call) {
            found.add(call);
        }
        return super.expression(expression);
    }
}
