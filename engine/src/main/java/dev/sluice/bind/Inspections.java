package dev.sluice.bind;

import dev.sluice.error.SqlPosition;
import dev.sluice.expression.Plans;
import dev.sluice.function.Casts;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.StoredTable;
import dev.sluice.sql.Embedded;
import dev.sluice.sql.Query;
import dev.sluice.sql.Relation;
import dev.sluice.sql.SqlText;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds DESCRIBE, SHOW and SUMMARIZE. */
final class Inspections {
    private static final Value NO_TEXT = Value.ofNull(Type.VARCHAR);

    private Inspections() {}

    static Source.Pending prepare(Relation.Inspection inspection, Context context) {
        SqlPosition at = inspection.position();
        Query query = inspection.query();
        if (query == null) {
            return _ -> Listings.of(inspection, context);
        }
        Source.Pending input = QueryBinder.prepare(query, context, Hints.NONE);
        return inspection.kind() == Relation.Inspection.Kind.DESCRIBE
                ? outer -> describe(context.named().apart(() -> input.bind(outer)), at)
                : outer -> Summary.of(input.bind(outer), context, at);
    }

    private static Source describe(Source source, SqlPosition at) {
        List<List<Value>> rows = new ArrayList<>();
        for (Binding column : source.columns()) {
            ColumnSpec declared = declaration(column.value(), source.plan());
            rows.add(List.of(
                    Value.ofText(column.name()),
                    Value.ofText(column.use().type().toString()),
                    Value.ofText(declared != null && declared.notNull() ? "NO" : "YES"),
                    NO_TEXT,
                    declared == null ? NO_TEXT : defaultText(declared, at),
                    NO_TEXT));
        }
        return values(texts("column_name", "column_type", "null", "key", "default", "extra"), rows);
    }

    private static Value defaultText(ColumnSpec column, SqlPosition at) {
        Value value = column.defaultValue();
        if (value != null) {
            boolean bare = value.type().isNumeric() || value.type().equals(Type.BOOLEAN);
            return Value.ofText(bare ? Casts.text(value) : SqlText.string(Casts.text(value)));
        }
        return column.defaultSql() == null
                ? NO_TEXT
                : Value.ofText(SqlText.of(Embedded.expression(column.defaultSql(), at)));
    }

    /** Null unless the value is a declared column of a table. */
    private static @Nullable ColumnSpec declaration(Expr value, Plan plan) {
        if (plan instanceof Plan.TableScan scan
                && scan.table() instanceof StoredTable table
                && value instanceof Symbol symbol) {
            Integer place = scan.columns().get(symbol);
            return place == null || place >= table.declared().size()
                    ? null
                    : table.declared().get(place);
        }
        for (Plan input : plan.inputs()) {
            ColumnSpec declared = declaration(value, input);
            if (declared != null) {
                return declared;
            }
        }
        return null;
    }

    static List<Symbol> texts(String... names) {
        return Stream.of(names).map(name -> new Symbol(name, Type.VARCHAR)).toList();
    }

    static Source values(List<Symbol> outputs, List<List<Value>> rows) {
        return new Source(
                Plans.values(outputs, rows),
                outputs.stream()
                        .map(output -> Binding.of(output.name(), output))
                        .toList());
    }
}
