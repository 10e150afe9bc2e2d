package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.bind.BoundQuery;
import dev.sluice.bind.Catalog;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.exec.QueryRunner;
import dev.sluice.expression.PlanText;
import dev.sluice.function.Casts;
import dev.sluice.optimize.Optimizer;
import dev.sluice.plan.Plan;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.sql.Query;
import dev.sluice.sql.Statement;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The statements that hold a query: SELECT, COPY, EXPLAIN and ASSERT. */
final class Queries {
    private final Catalog catalog;
    private final Binder binder;
    private final Settings settings;
    private final QueryRunner runner;

    Queries(Catalog catalog, Binder binder, Settings settings) {
        this.catalog = catalog;
        this.binder = binder;
        this.settings = settings;
        runner = new QueryRunner(catalog.resources(), settings.preserveOrder(), settings.optimize());
    }

    Outcome select(Query query, ResultHandler results) {
        BoundQuery bound = binder.query(query);
        Plan plan = optimized(bound);
        AtomicLong rows = new AtomicLong();
        results.fields(bound.fields());
        runner.query(plan, batch -> {
            rows.addAndGet(batch.size());
            results.batch(batch);
        });
        return outcome(Outcome.Kind.QUERY, rows.get());
    }

    Outcome copy(Statement.Copy copy) {
        BoundQuery bound = binder.table(copy.query());
        try (CopyTarget target = target(copy, bound)) {
            return outcome(Outcome.Kind.COPY, runner.copy(optimized(bound), target));
        }
    }

    Outcome explain(Statement statement, ResultHandler results) {
        List<String> lines = new ArrayList<>();
        if (statement instanceof Statement.Copy copy) {
            BoundQuery bound = binder.table(copy.query());
            try (CopyTarget target = target(copy, bound)) {
                lines.add("Copy to " + target.description());
            }
            PlanText.lines(optimized(bound)).forEach(line -> lines.add("  " + line));
        } else {
            lines.addAll(PlanText.lines(optimized(binder.query(((Statement.Select) statement).query()))));
        }
        results.fields(List.of(new Field("plan", Type.VARCHAR)));
        FlatVector text = FlatVector.allocate(Type.VARCHAR, 1);
        for (String line : lines) {
            text.reset();
            text.set(0, Value.ofText(line));
            results.batch(new Batch(new Vector[] {text}, 1));
        }
        return outcome(Outcome.Kind.EXPLAIN, lines.size());
    }

    Outcome check(Statement.Assert check) {
        List<Value> row = new ArrayList<>();
        runner.query(optimized(binder.query(check.query())), batch -> row.addAll(batch.row(0)));
        if (!row.getFirst().equals(Value.TRUE)) {
            String name = check.message() == null ? "" : " '" + check.message() + "'";
            throw new SluiceException(
                    ErrorKind.CHECK, "The check" + name + " failed: its condition is " + Casts.text(row.getFirst()));
        }
        return outcome(Outcome.Kind.ASSERT, 0);
    }

    private CopyTarget target(Statement.Copy copy, BoundQuery query) {
        Value destination = binder.constant(copy.destination(), "the destination of COPY");
        if (destination.isNull() || !destination.type().equals(Type.VARCHAR)) {
            throw SluiceException.usage("The destination of COPY must be text")
                    .at(copy.destination().position());
        }
        CopyCall call = new CopyCall(destination.text(), query.fields(), binder.options(copy.options()));
        try {
            return catalog.connector().copyTo(call, catalog.resources());
        } catch (SluiceException e) {
            throw e.at(copy.destination().position());
        }
    }

    private Plan optimized(BoundQuery query) {
        return Optimizer.optimize(query.plan(), settings.optimize());
    }

    private Outcome outcome(Outcome.Kind kind, long rows) {
        return new Outcome(kind, rows, runner.measurements().scans());
    }
}
