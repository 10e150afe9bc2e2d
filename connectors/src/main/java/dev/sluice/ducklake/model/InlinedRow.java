package dev.sluice.ducklake.model;

import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row that is kept in the catalog. Snapshots from {@code begin} and before {@code end} see it. */
public record InlinedRow(long rowId, long begin, @Nullable Long end, List<Value> values) {
    public InlinedRow withValues(List<Value> newValues) {
        return new InlinedRow(rowId, begin, end, newValues);
    }

    /** By column id, for all leaves. NULL and empty parents count as a NULL of each leaf, as in Parquet. */
    public static Map<Long, LeafSummary> summarize(List<InlinedRow> rows, List<LakeColumn> columns) {
        Map<Long, LeafSummary> summaries = new HashMap<>();
        for (InlinedRow row : rows) {
            addAll(row.values, columns, summaries);
        }
        return summaries;
    }

    private static void addAll(List<Value> values, List<LakeColumn> columns, Map<Long, LeafSummary> into) {
        for (int i = 0; i < columns.size(); i++) {
            add(values.get(i), columns.get(i), into);
        }
    }

    private static void add(Value value, LakeColumn column, Map<Long, LeafSummary> into) {
        if (column.parts().isEmpty()) {
            into.merge(column.id(), ValueText.storable(LeafSummary.of(value, 1), column.type()), LeafSummary::plus);
        } else if (value.children().isEmpty()) {
            column.parts().forEach(part -> add(Value.ofNull(part.type()), part, into));
        } else if (column.type().id() == TypeId.STRUCT) {
            addAll(value.children(), column.parts(), into);
        } else {
            value.children()
                    .forEach(child -> addAll(
                            column.type().id() == TypeId.MAP ? child.children() : List.of(child),
                            column.parts(),
                            into));
        }
    }
}
