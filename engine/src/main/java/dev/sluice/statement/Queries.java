package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.bind.BoundQuery;
import dev.sluice.bind.Catalog;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.exec.Measurements;
import dev.sluice.exec.QueryRunner;
import dev.sluice.expression.PlanText;
import dev.sluice.function.Casts;
import dev.sluice.optimize.Optimizer;
import dev.sluice.plan.Plan;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.TableWrite;
import dev.sluice.sql.Query;
import dev.sluice.sql.Statement;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plans and runs the query that a statement holds. */
final class Queries {
    private final Catalog catalog;
    private final Binder binder;
    private final Settings settings;
    private final QueryRunner runner;
    private @Nullable CopyEngine copyEngine;
    private @Nullable Consumer<String> planLines;

    Queries(Catalog catalog, Binder binder, Settings settings, QueryRunner runner) {
        this.catalog = catalog;
        this.binder = binder;
        this.settings = settings;
        this.runner = runner;
    }

    QueryRunner runner() {
        return runner;
    }

    void computeCopiesWith(@Nullable CopyEngine engine) {
        copyEngine = engine;
    }

    /** From now on nothing is computed, and the lines of each plan go to the consumer. */
    void dryRun(Consumer<String> lines) {
        planLines = lines;
        runner.dryRun(plan -> PlanText.lines(plan).forEach(lines));
    }

    Outcome select(Query query, ResultHandler results) {
        catalog.calls().allowProcedureIn(query);
        BoundQuery bound = binder.query(query);
        if (catalog.calls().gaveNoResult()) {
            return outcome(Outcome.Kind.SESSION, 0);
        }
        Plan plan = optimized(bound.plan());
        AtomicLong rows = new AtomicLong();
        results.fields(bound.fields());
        runner.query(plan, batch -> {
            rows.addAndGet(batch.size());
            results.batch(batch);
        });
        return outcome(Outcome.Kind.QUERY, rows.get());
    }

    Outcome copy(Statement.Copy copy) {
        BoundQuery bound = binder.file(copy.query());
        CopyCall call = call(copy, bound);
        try (CopyTarget target = target(copy, call)) {
            if (copyEngine != null) {
                Plan plan = Optimizer.optimizeForExport(bound.plan());
                return copyEngine.run(new CopyEngine.Copy(plan, call, target, catalog.resources(), planLines));
            }
            return outcome(Outcome.Kind.COPY, runner.copy(optimized(bound.plan()), target));
        }
    }

    /** As {@link QueryRunner#write}. */
    OptionalLong write(String title, Plan rows, TableWrite write) {
        return runner.write(title, optimized(rows), write);
    }

    /** False in a dry run. */
    boolean hasRows(Plan plan) {
        AtomicBoolean any = new AtomicBoolean();
        runner.query(optimized(plan), _ -> any.set(true));
        return any.get();
    }

    List<String> explain(Query query) {
        return PlanText.lines(optimized(binder.query(query).plan()));
    }

    List<String> explain(Statement.Copy copy) {
        BoundQuery bound = binder.file(copy.query());
        try (CopyTarget target = target(copy, call(copy, bound))) {
            return explain("Copy to " + target.description(), bound.plan());
        }
    }

    /** The plan beneath a line for what takes its rows. */
    List<String> explain(String sink, Plan plan) {
        List<String> lines = new ArrayList<>(List.of(sink));
        PlanText.lines(optimized(plan)).forEach(line -> lines.add("  " + line));
        return lines;
    }

    Outcome check(Statement.Assert check) {
        // Only a dry run gives no row.
        List<Value> row = firstRow(check.query());
        if (!row.isEmpty() && !row.getFirst().equals(Value.TRUE)) {
            String name = check.message() == null ? "" : " '" + check.message() + "'";
            String values = new ComparedValues(this::firstRow)
                    .of(check.query())
                    .map(text -> ", since it compared " + text)
                    .orElse("");
            throw new SluiceException(
                    ErrorKind.CHECK,
                    "The check" + name + " failed: its condition is " + Casts.text(row.getFirst()) + values);
        }
        return outcome(Outcome.Kind.ASSERT, 0);
    }

    private List<Value> firstRow(Query query) {
        List<Value> row = new ArrayList<>();
        runner.query(
                optimized(binder.query(query).plan()), batch -> row.addAll(row.isEmpty() ? batch.row(0) : List.of()));
        return row;
    }

    String destination(Statement.Copy copy) {
        Value destination = binder.constant(copy.destination(), "the destination of COPY");
        if (destination.isNull() || !destination.type().equals(Type.VARCHAR)) {
            throw SluiceException.usage("The destination of COPY must be text")
                    .at(copy.destination().position());
        }
        return destination.text();
    }

    private CopyCall call(Statement.Copy copy, BoundQuery query) {
        var options = new LinkedHashMap<>(copy.options());
        var condition = options.remove(Statement.Copy.REPLACE_WHERE);
        CopyCall call = new CopyCall(destination(copy), query.fields(), binder.options(options));
        if (condition != null) {
            call = new CopyCall(
                    call.destination(),
                    call.columns(),
                    call.options(),
                    new ReplaceWhere(condition.getFirst(), call, binder));
        }
        return call;
    }

    private CopyTarget target(Statement.Copy copy, CopyCall call) {
        try {
            return catalog.connector().copyTo(call, catalog.resources());
        } catch (SluiceException e) {
            throw e.at(copy.destination().position());
        }
    }

    private Plan optimized(Plan plan) {
        return runner.skipsPlans() ? plan : Optimizer.optimize(plan, settings.optimize());
    }

    Measurements measurements() {
        return runner.measurements();
    }

    Outcome outcome(Outcome.Kind kind, long rows) {
        return new Outcome(kind, rows, runner.measurements().scans());
    }
}
