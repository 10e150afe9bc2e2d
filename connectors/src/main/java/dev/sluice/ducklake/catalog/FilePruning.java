package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.Partitioning;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.ducklake.model.Transforms;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.spi.WantedValues;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of a filter that the catalog can test, as a query for the files that it rules out. Bounds are text there, so it
 * compares only what is sure to keep its order. The scan tests the files that are left exactly.
 */
final class FilePruning {
    private static final int MAX_LISTED_KEYS = 500;

    /** The days that are spelt with four digits and no era, less one at each end. */
    private static final long FIRST_DAY = -719_161;

    private static final long LAST_DAY = 2_932_895;

    private final TableDefinition table;
    private final Backend backend;
    private final List<String> queries = new ArrayList<>();
    private final List<Object> arguments = new ArrayList<>();

    FilePruning(TableDefinition table, RowFilter filter, Backend backend) {
        this.table = table;
        this.backend = backend;
        filter.columns().forEach((place, column) -> {
            WantedValues wanted = filter.bounds().wantedOf(place);
            boolean isRetyped = table.retyped().contains(column.id());
            if (!isRetyped || column.type().isInteger()) {
                byBound(column, "max_value", wanted.min());
                byBound(column, "min_value", wanted.max());
            }
            if (!isRetyped && wanted.listed() != null && wanted.listed().size() <= MAX_LISTED_KEYS) {
                byPartition(column, wanted.listed());
            }
        });
    }

    /** Gives {@code data_file_id}; empty if no file can be ruled out. */
    String query() {
        return String.join(" UNION ", queries);
    }

    Object[] arguments() {
        return arguments.toArray();
    }

    private void byBound(LakeColumn column, String bound, @Nullable Value limit) {
        if (limit == null) {
            return;
        }
        Type type = column.type();
        boolean isMax = bound.equals("max_value");
        String beyond = isMax ? " < ?" : " > ?";
        String rows = "SELECT data_file_id FROM ducklake_file_column_stats WHERE table_id = " + table.id()
                + " AND column_id = " + column.id() + " AND ";
        if (type.isInteger() || type.id() == TypeId.DECIMAL) {
            BigInteger whole = new BigDecimal(limit.integer(), type.scale()).toBigInteger();
            if (whole.abs().bitLength() < Long.SIZE - 1) {
                add(rows + backend.wholePart(bound) + beyond, List.of(whole.longValue()));
            }
        } else if (type.id() == TypeId.VARCHAR && limit.text().indexOf(0) < 0) {
            add(rows + backend.inByteOrder(bound) + beyond, List.of(limit.text()));
        } else if (type.id() == TypeId.DATE || type.isTimestamp()) {
            // An instant may be spelt in its writer's zone, where it is another day. The cast rounds nanoseconds.
            boolean isRough = type.isInstant() || type.id() == TypeId.TIMESTAMP_NS;
            long day = ValueText.cast(limit, Type.DATE).word() + (!isRough ? 0 : isMax ? -1 : 1);
            if (day >= FIRST_DAY && day <= LAST_DAY) {
                add(
                        rows + bound + " LIKE '____-__-__%' AND " + bound + " NOT LIKE '%BC%' AND "
                                + backend.inByteOrder("substr(" + bound + ", 1, 10)") + beyond,
                        List.of(LocalDate.ofEpochDay(day).toString()));
            }
        }
    }

    private void byPartition(LakeColumn column, List<Value> wanted) {
        List<Partitioning.Key> keys = table.partitioning().keys();
        for (int index = 0; index < keys.size(); index++) {
            String transform = keys.get(index).transform();
            if (keys.get(index).columnId() != column.id() || !isSpeltOneWay(transform, column.type())) {
                continue;
            }
            List<String> texts = wanted.stream()
                    .map(value -> Objects.toString(Transforms.keyOf(transform, column, value), ""))
                    .toList();
            if (texts.stream().allMatch(text -> text.indexOf(0) < 0)) {
                // A file that was only registered may spell its key as its folder does.
                add(
                        "SELECT data_file_id FROM ducklake_file_partition_value JOIN ducklake_data_file USING (data_file_id, table_id) WHERE table_id = "
                                + table.id()
                                + " AND partition_id = " + table.partitioning().id()
                                + " AND mapping_id IS NULL AND partition_key_index = " + index
                                + " AND partition_value NOT IN (" + Sql.marks(texts.size()) + ")",
                        texts);
            }
        }
    }

    /** Other writers take an instant apart in their own zones, and equal floats and intervals have several forms. */
    private static boolean isSpeltOneWay(String transform, Type type) {
        boolean isPlain =
                type.isInteger() || type.id() == TypeId.VARCHAR || type.id() == TypeId.DATE || type.id() == TypeId.UUID;
        return isPlain || (!transform.equals(Transforms.IDENTITY) && type.id() == TypeId.TIMESTAMP);
    }

    private void add(String query, List<?> values) {
        queries.add(query);
        arguments.addAll(values);
    }
}
