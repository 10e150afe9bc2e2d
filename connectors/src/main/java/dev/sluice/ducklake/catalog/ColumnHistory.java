package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Every version that a table's columns have had. */
public final class ColumnHistory {
    private static final long TOP = -1;

    /** {@code column} lacks its parts. */
    private record Version(LakeFile.Life life, long parent, LakeColumn column) {}

    private final List<Version> versions = new ArrayList<>();

    private ColumnHistory() {}

    public static ColumnHistory of(Sql sql, long tableId) {
        return read(sql, "= " + tableId).getOrDefault(tableId, new ColumnHistory());
    }

    static Map<Long, ColumnHistory> ofLiveTables(Sql sql, long snapshot) {
        return read(sql, "IN (SELECT table_id FROM ducklake_table WHERE " + DefinitionReader.visibleAt(snapshot) + ")");
    }

    private static Map<Long, ColumnHistory> read(Sql sql, String tables) {
        Map<Long, ColumnHistory> byTable = new HashMap<>();
        sql.forEach("SELECT * FROM ducklake_column WHERE table_id " + tables + " ORDER BY column_order", row -> {
            String later = row.textOrNull("default_value");
            LakeColumn column = LakeColumn.of(
                    row.number("column_id"),
                    row.number("column_order"),
                    row.text("column_name"),
                    row.text("column_type"),
                    !Boolean.FALSE.equals(row.flagOrNull("nulls_allowed")),
                    row.textOrNull("initial_default"),
                    later == null || later.equals("NULL")
                            ? LakeColumn.Default.NONE
                            : new LakeColumn.Default(
                                    later, row.text("default_value_type").equals("expression")),
                    List.of());
            byTable.computeIfAbsent(row.number("table_id"), _ -> new ColumnHistory())
                    .versions
                    .add(new Version(
                            new LakeFile.Life(row.number("begin_snapshot"), row.numberOrNull("end_snapshot"), null),
                            Objects.requireNonNullElse(row.numberOrNull("parent_column"), TOP),
                            column));
        });
        return byTable;
    }

    public List<LakeColumn> at(long snapshot) {
        Map<Long, List<LakeColumn>> byParent = new HashMap<>();
        for (Version version : versions) {
            if (version.life().includes(snapshot)) {
                byParent.computeIfAbsent(version.parent(), _ -> new ArrayList<>())
                        .add(version.column());
            }
        }
        return partsOf(TOP, byParent);
    }

    /** Each list is taken only once, so that parents which form a loop end. */
    private static List<LakeColumn> partsOf(long parent, Map<Long, List<LakeColumn>> byParent) {
        List<LakeColumn> parts = byParent.remove(parent);
        return parts == null
                ? List.of()
                : parts.stream()
                        .map(part -> part.withParts(partsOf(part.id(), byParent)))
                        .toList();
    }

    /** The last snapshot up to this one that changed the columns. */
    public long lastChangeAt(long snapshot) {
        return versions.stream()
                .flatMap(version ->
                        Stream.of(version.life().begin(), version.life().end()))
                .filter(change -> change != null && change <= snapshot)
                .max(Comparator.naturalOrder())
                .orElse(0L);
    }

    long nextId() {
        return 1
                + versions.stream()
                        .mapToLong(version -> version.column().id())
                        .max()
                        .orElse(0);
    }

    Set<Long> retyped() {
        Map<Long, String> types = new HashMap<>();
        Set<Long> retyped = new HashSet<>();
        for (Version version : versions) {
            LakeColumn column = version.column();
            if (!types.computeIfAbsent(column.id(), _ -> column.typeName()).equals(column.typeName())) {
                retyped.add(column.id());
            }
        }
        return retyped;
    }
}
