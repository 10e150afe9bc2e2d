package dev.sluice.spark.translate;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Shared;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.ScanReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One COPY's plan as Spark SQL. Its inputs are pinned as they are met. */
public final class Translator {
    final ExprSql exprs = new ExprSql();
    final ScanSql scans = new ScanSql(exprs);
    final GroupSql groups = new GroupSql(exprs);
    final Map<Symbol, Expr> definitions = new HashMap<>();
    private final Map<Shared, PlanSql.Step> tables = new HashMap<>();
    private final List<String> statements = new ArrayList<>();
    private final PlanSql query = new PlanSql(this);
    private final List<Symbol> outputs;
    private final PlanSql.Step rows;

    /** Throws for what has no translation. */
    public Translator(Plan plan) {
        outputs = plan.outputs();
        rows = query.of(plan);
        groups.checkAllUnpacked();
        outputs.forEach(column -> SparkTypes.name(column.type()));
    }

    /** A shared plan is computed once, so that its readers agree on ties and on the rounding of sums. */
    PlanSql.Step cached(Shared shared) {
        PlanSql.Step table = tables.get(shared);
        if (table == null) {
            PlanSql own = new PlanSql(this);
            PlanSql.Step last = own.of(shared.plan());
            table = new PlanSql.Step("shared_" + (tables.size() + 1), last.order());
            statements.add("CACHE TABLE " + table.name() + " AS " + own.ending("SELECT * FROM " + last.name()));
            tables.put(shared, table);
        }
        return table;
    }

    public List<View> views() {
        return scans.views;
    }

    /** What the pinned scans read and skip. */
    public List<ScanReport> reports() {
        return scans.reports;
    }

    /** To be run before the query. */
    public List<String> statements() {
        return statements;
    }

    /** Whether the query's rows have an order, which its files must keep. */
    public boolean isOrdered() {
        return !rows.order().isEmpty();
    }

    /** How the query's columns name one of the plan's outputs. */
    public String output(int index) {
        return exprs.of(outputs.get(index));
    }

    /**
     * A column of the query.
     *
     * @param sql over {@link #output}s
     */
    public record Column(String sql, String name) {}

    /** Unless the rows have an order, they are gathered into files of a good size, those alike in some columns together. */
    public String query(List<Column> columns, List<Column> together) {
        String keys = together.stream()
                .map(column -> Literals.identifier(column.name()))
                .collect(Collectors.joining(", "));
        String hint = "/*+ REBALANCE" + (keys.isEmpty() ? "" : "(" + keys + ")") + " */ ";
        String list = columns.stream()
                .map(column -> column.sql() + " AS " + Literals.identifier(column.name()))
                .collect(Collectors.joining(", "));
        if (!isOrdered()) {
            return query.ending("SELECT " + hint + list + " FROM " + rows.name());
        }
        return query.ending("SELECT " + list + " FROM " + rows.name() + " " + exprs.order(rows.order()));
    }
}
