package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.error.Suggestions;
import dev.sluice.function.Casts;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Query;
import dev.sluice.sql.Relation;
import dev.sluice.sql.Statement;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells out COPY FROM as the INSERT of a reading function's rows. */
final class CopyFrom {
    private static final Pattern EXTENSION = Pattern.compile("\\.(parquet|json|jsonl|ndjson)(\\.\\w+)?$");

    private CopyFrom() {}

    static Statement.Insert asInsert(Statement.CopyFrom copy, List<ColumnSpec> declared, Binder binder) {
        SqlPosition at = copy.source().position();
        Map<String, Expression> options = new LinkedHashMap<>();
        copy.options().forEach((name, values) -> options.put(name, asOneValue(name, values, at)));
        String format = format(options.remove("format"), copy.source(), binder);
        if (!format.equals("parquet")) {
            options.put("columns", columns(copy, declared, at));
        }
        Expression array = format.equals("json") ? options.remove("array") : null;
        if (array != null && binder.constant(array, "an option").equals(Value.TRUE)) {
            options.put("format", Expression.Literal.text("array", at));
        }
        Relation rows = new Relation.Function("read_" + format, List.of(copy.source()), options, false, at);
        return new Statement.Insert(copy.table(), copy.columns(), false, List.of(), Query.allOf(rows), at);
    }

    private static Expression asOneValue(String option, List<Expression> values, SqlPosition at) {
        if (values.isEmpty()) {
            return new Expression.Literal(Expression.Literal.Kind.BOOLEAN, "true", at);
        }
        return values.size() == 1 && !option.equals("force_not_null")
                ? values.getFirst()
                : new Expression.Special(Expression.Special.Kind.LIST, values, at);
    }

    /** As in DuckDB, a file whose name tells no format is CSV. */
    private static String format(@Nullable Expression given, Expression source, Binder binder) {
        String text = Names.key(Casts.text(binder.constant(given == null ? source : given, "COPY FROM")));
        Matcher extension = EXTENSION.matcher(text);
        String format = given != null ? text : extension.find() ? extension.group(1) : "csv";
        return switch (format) {
            case "csv", "parquet", "json" -> format;
            case "jsonl", "ndjson" -> "json";
            default -> throw SluiceException.unsupported("COPY FROM with FORMAT " + format);
        };
    }

    /** Text is read straight as the table's types, so that nothing is lost to a guess. */
    private static Expression columns(Statement.CopyFrom copy, List<ColumnSpec> declared, SqlPosition at) {
        List<String> listed = copy.columns();
        Map<String, ColumnSpec> byName = new LinkedHashMap<>();
        declared.forEach(column -> byName.put(Names.key(column.name()), column));
        List<Expression> fields = new ArrayList<>();
        for (String name : listed.isEmpty() ? List.copyOf(byName.keySet()) : listed) {
            ColumnSpec column = byName.get(Names.key(name));
            if (column == null) {
                throw SluiceException.usage("There is no column \"" + name + "\" in "
                        + copy.table().name() + Suggestions.forName(name, byName.keySet()));
            }
            fields.add(new Expression.Named(
                    column.name(), Expression.Literal.text(column.type().toString(), at), at));
        }
        return Expression.Call.of("struct_pack", at, fields.toArray(Expression[]::new));
    }
}
