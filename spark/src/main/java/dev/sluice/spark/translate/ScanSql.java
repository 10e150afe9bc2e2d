package dev.sluice.spark.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.bind.RangeTable;
import dev.sluice.connector.PendingTable;
import dev.sluice.evaluate.BoundsConditions;
import dev.sluice.evaluate.PartitionConditions;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.function.Coercion;
import dev.sluice.parquet.read.PinnedFile;
import dev.sluice.parquet.read.Pins;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.ScanReport;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.spi.Table;
import dev.sluice.table.MemoryTable;
import dev.sluice.text.TextTable;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns scans into views of pinned files. */
final class ScanSql {
    private final ExprSql exprs;
    final List<View> views = new ArrayList<>();
    final List<ScanReport> reports = new ArrayList<>();

    ScanSql(ExprSql exprs) {
        this.exprs = exprs;
    }

    /** The rows of a scan that has this SQL's columns, and which must still pass the conditions. */
    record Source(String sql, List<Expr> conditions) {}

    Source of(Plan.TableScan scan) {
        Table table = scan.table();
        if (table instanceof MemoryTable
                || table instanceof PendingTable
                || table instanceof RangeTable
                || table instanceof TextTable) {
            return new Source(handedOver(scan), List.of());
        }
        Set<Symbol> used = Exprs.symbols(scan.filters());
        used.addAll(scan.outputs());
        List<Symbol> columns = List.copyOf(used);
        checkTypes(columns, table);
        ScanRequest request = new ScanRequest(
                columns.stream()
                        .map(column -> requireNonNull(scan.columns().get(column)))
                        .toList(),
                PartitionConditions.of(scan),
                new BoundsConditions(scan.filters(), columns));
        PinnedFile.Selection selection = Pins.of(table, request)
                .orElseThrow(
                        () -> Refusal.of(
                                "Reading " + table.description(),
                                "Its files cannot be pinned for Spark. Take its rows into a table first, with CREATE TEMP TABLE ... AS"));
        report(table, selection);
        Map<List<Optional<PinnedFile.Source>>, List<PinnedFile>> bySchema = new LinkedHashMap<>();
        for (PinnedFile file : selection.files()) {
            bySchema.computeIfAbsent(
                            file.columns().stream()
                                    .map(source ->
                                            Optional.of(source).filter(any -> !(any instanceof PinnedFile.FromPath)))
                                    .toList(),
                            _ -> new ArrayList<>())
                    .add(file);
        }
        String sql = bySchema.values().stream()
                .map(files -> pinned(table, columns, files))
                .collect(Collectors.joining(" UNION ALL "));
        return new Source(sql.isEmpty() ? noRows(columns) : sql, scan.filters());
    }

    String noRows(List<Symbol> columns) {
        return select(columns, column -> Literals.of(Value.ofNull(column.type()))) + " WHERE false";
    }

    private String select(List<Symbol> columns, Function<Symbol, String> value) {
        return PlanSql.select(columns.stream().map(column -> value.apply(column) + " AS " + exprs.of(column)));
    }

    private static void checkTypes(List<Symbol> columns, Table table) {
        for (Symbol column : columns) {
            if (!SparkTypes.isSupported(column.type())) {
                throw Refusal.of(
                        "The type " + column.type() + " of column \"" + column.name() + "\" in " + table.description());
            }
        }
    }

    /** Only Sluice can read such a table, so it does, and writes the rows that pass for Spark. */
    private String handedOver(Plan.TableScan scan) {
        checkTypes(scan.outputs(), scan.table());
        List<Symbol> columns = scan.outputs().stream()
                .filter(column -> column.type().id() != TypeId.NULL)
                .collect(Collectors.toCollection(ArrayList::new));
        Plan rows = Plans.select(scan, List.copyOf(columns));
        if (columns.isEmpty()) {
            columns.add(new Symbol("present", Type.BOOLEAN));
            rows = new Plan.Project(scan, columns, List.of(Exprs.TRUE));
        }
        List<Field> fields = columns.stream()
                .map(column -> new Field(exprs.of(column), column.type()))
                .toList();
        return select(
                        scan.outputs(),
                        column -> columns.contains(column)
                                ? unpruned(exprs.of(column), column.type())
                                : Literals.of(Value.ofNull(column.type())))
                + " FROM " + add(scan.table(), fields, List.of(), List.of(), rows);
    }

    private String pinned(Table table, List<Symbol> columns, List<PinnedFile> files) {
        PinnedFile model = files.getFirst();
        Set<Field> stored = new LinkedHashSet<>();
        List<Field> constants = new ArrayList<>();
        String select = select(columns, column -> switch (model.columns().get(columns.indexOf(column))) {
            case PinnedFile.Stored(Field field, boolean hybridCalendar) -> {
                stored.add(field);
                String value = unpruned(widened(field, column.type(), model), column.type());
                yield hybridCalendar ? unshifted(value, column) : value;
            }
            case PinnedFile.FromPath _ -> {
                constants.add(new Field("_path_" + exprs.of(column), column.type()));
                yield constants.getLast().name();
            }
            case PinnedFile.Absent _ -> Literals.of(Value.ofNull(column.type()));
            case PinnedFile.Peculiar(String what) ->
                throw Refusal.of(
                        "Column \"" + column.name() + "\" of " + model.file().path() + ", which is " + what + ",");
        });
        return select + " FROM "
                + add(
                        table,
                        List.copyOf(stored),
                        constants,
                        files.stream().map(ScanSql::withConstants).toList(),
                        null);
    }

    private static String widened(Field stored, Type wanted, PinnedFile file) {
        Type type = stored.type();
        boolean keepsValues =
                type.equals(wanted) || (SparkTypes.isSupported(type) && Coercion.isLossless(type, wanted));
        String sql = keepsValues ? CastSql.of(Literals.identifier(stored.name()), type, wanted, false) : null;
        if (sql == null) {
            throw Refusal.of(
                    "Reading column \"" + stored.name() + "\" as " + wanted + " from "
                            + file.file().path() + ", where it is " + type + ",",
                    "Read the files in separate queries, and cast");
        }
        return sql;
    }

    /** Spark moves the early days and times of such a file to another calendar, and we do not. */
    private static String unshifted(String value, Symbol column) {
        String what = "\"" + column.name() + "\" in a file with Spark's legacy calendar";
        if (column.type().isNested() && hasMoments(column.type())) {
            throw Refusal.of("The nested column " + what);
        }
        return TimeSql.isMoment(column.type())
                ? Call.unless(
                        value + " < DATE '" + (column.type().isTimestamp() ? "1900-01-02" : "1582-10-15") + "'",
                        "Column " + what + " has a value so early that Spark would read another than Sluice",
                        value)
                : value;
    }

    private static boolean hasMoments(Type type) {
        return TimeSql.isMoment(type) || type.fields().stream().anyMatch(part -> hasMoments(part.type()));
    }

    /** Keeps conditions on a floating-point column from Spark's reader, which would skip NaN by bounds that leave it out. */
    static String unpruned(String column, Type type) {
        return type.isFloatingPoint() ? "(" + column + " * " + SparkTypes.cast("1", type) + ")" : column;
    }

    private static View.File withConstants(PinnedFile file) {
        List<Optional<String>> constants = new ArrayList<>();
        for (PinnedFile.Source source : file.columns()) {
            if (source instanceof PinnedFile.FromPath(Value value)) {
                constants.add(value.isNull() ? Optional.empty() : Optional.of(Literals.text(value)));
            }
        }
        return new View.File(file.file().stored(), constants);
    }

    private String add(
            Table table, List<Field> stored, List<Field> constants, List<View.File> files, @Nullable Plan rows) {
        views.add(new View("input_" + (views.size() + 1), table.description(), stored, constants, files, rows));
        return views.getLast().name();
    }

    private void report(Table table, PinnedFile.Selection selection) {
        long read = selection.files().stream()
                .mapToLong(file -> file.file().stored().size())
                .sum();
        long skipped = selection.skipped().stream()
                .mapToLong(file -> file.stored().size())
                .sum();
        reports.add(new ScanReport(
                table.description(),
                new ScanStatistics(selection.files().size(), selection.skipped().size(), 0, 0, read, skipped)));
    }
}
