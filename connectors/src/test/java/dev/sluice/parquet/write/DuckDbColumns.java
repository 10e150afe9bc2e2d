package dev.sluice.parquet.write;

import dev.sluice.testkit.DuckDb;
import dev.sluice.type.Field;
import dev.sluice.type.Intervals;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HexFormat;

/** A file's columns as DuckDB reads them. */
final class DuckDbColumns {
    private DuckDbColumns() {}

    static Value[] read(DuckDb duck, Path file, Field column) {
        Type type = column.type();
        String stored = switch (type.id()) {
            case BOOLEAN -> "x::INTEGER";
            case FLOAT -> "x::DOUBLE";
            case VARCHAR, BLOB -> "hex(x)";
            case DATE -> "x - DATE '1970-01-01'";
            case TIME, TIMESTAMP, TIMESTAMPTZ -> "epoch_us(x)";
            case INTERVAL ->
                "(year(x) * 12 + month(x)) || ' ' || day(x) || ' ' || ((hour(x) * 60 + minute(x)) * 60000000 + microsecond(x))";
            default -> "x";
        };
        return duck.rows("SELECT " + stored + " FROM (SELECT " + column.name() + " AS x FROM '" + file + "')").stream()
                .map(row -> row.getFirst() == null ? Value.ofNull(type) : parse(row.getFirst(), type))
                .toArray(Value[]::new);
    }

    static Value parse(String text, Type type) {
        return switch (type.id()) {
            case FLOAT, DOUBLE ->
                Value.ofDouble(
                        type, Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN")));
            case VARCHAR, BLOB -> Value.ofBytes(type, HexFormat.of().parseHex(text));
            case INTERVAL -> {
                String[] parts = text.split(" ", -1);
                yield Value.ofWide(
                        type,
                        Intervals.high(Integer.parseInt(parts[0]), Integer.parseInt(parts[1])),
                        Long.parseLong(parts[2]));
            }
            default -> Value.ofInteger(type, new BigDecimal(text).unscaledValue());
        };
    }
}
