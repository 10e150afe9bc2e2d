package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of the format. Other writers insert by position, so the order of the columns is part of it. */
final class CatalogTables {
    private static final String LIFE = "begin_snapshot, end_snapshot";
    private static final String PATH = "path text, path_is_relative flag";
    private static final String TAG = LIFE + ", key text, value text";
    private static final String COUNTS =
            "column_size_bytes, value_count, null_count, min_value text, max_value text, contains_nan flag, extra_stats text";
    private static final String EXACTNESS = "min_is_exact flag, max_is_exact flag";

    /** Without the prefix {@code ducklake_}. A column is a BIGINT unless a word follows its name. */
    private static final Map<String, String> FORMAT_1_0 = new TreeMap<>(
            Map.ofEntries(
                    Map.entry("metadata", "key required, value required, scope text, scope_id"),
                    Map.entry(
                            "snapshot",
                            "snapshot_id id, snapshot_time time, schema_version, next_catalog_id, next_file_id"),
                    Map.entry(
                            "snapshot_changes",
                            "snapshot_id id, changes_made text, author text, commit_message text, commit_extra_info text"),
                    Map.entry("schema", "schema_id id, schema_uuid uuid, " + LIFE + ", schema_name text, " + PATH),
                    Map.entry("table", "table_id, table_uuid uuid, " + LIFE + ", schema_id, table_name text, " + PATH),
                    Map.entry(
                            "view",
                            "view_id, view_uuid uuid, " + LIFE
                                    + ", schema_id, view_name text, dialect text, sql text, column_aliases text"),
                    Map.entry(
                            "column",
                            "column_id, " + LIFE
                                    + ", table_id, column_order, column_name text, column_type text, initial_default text,"
                                    + " default_value text, nulls_allowed flag, parent_column, default_value_type text, default_value_dialect text"),
                    Map.entry("schema_versions", "begin_snapshot, schema_version, table_id"),
                    Map.entry(
                            "data_file",
                            "data_file_id id, table_id, " + LIFE + ", file_order, " + PATH
                                    + ", file_format text, record_count,"
                                    + " file_size_bytes, footer_size, row_id_start, partition_id, encryption_key text, mapping_id, partial_max"),
                    Map.entry(
                            "delete_file",
                            "delete_file_id id, table_id, " + LIFE + ", data_file_id, " + PATH
                                    + ", format text, delete_count,"
                                    + " file_size_bytes, footer_size, encryption_key text, partial_max"),
                    Map.entry("files_scheduled_for_deletion", "data_file_id, " + PATH + ", schedule_start time"),
                    Map.entry("inlined_data_tables", "table_id, table_name text, schema_version"),
                    Map.entry("column_mapping", "mapping_id, table_id, type text"),
                    Map.entry(
                            "name_mapping",
                            "mapping_id, column_id, source_name text, target_field_id, parent_column, is_partition flag"),
                    Map.entry("table_stats", "table_id, record_count, next_row_id, file_size_bytes"),
                    Map.entry(
                            "table_column_stats",
                            "table_id, column_id, contains_null flag, contains_nan flag, min_value text, max_value text, extra_stats text"),
                    Map.entry("file_column_stats", "data_file_id, table_id, column_id, " + COUNTS),
                    Map.entry(
                            "file_variant_stats",
                            "data_file_id, table_id, column_id, variant_path text, shredded_type text, " + COUNTS),
                    Map.entry("partition_info", "partition_id, table_id, " + LIFE),
                    Map.entry(
                            "partition_column",
                            "partition_id, table_id, partition_key_index, column_id, transform text"),
                    Map.entry(
                            "file_partition_value",
                            "data_file_id, table_id, partition_key_index, partition_value text"),
                    Map.entry("sort_info", "sort_id, table_id, " + LIFE),
                    Map.entry(
                            "sort_expression",
                            "sort_id, table_id, sort_key_index, expression text, dialect text, sort_direction text, null_order text"),
                    Map.entry("tag", "object_id, " + TAG),
                    Map.entry("column_tag", "table_id, column_id, " + TAG),
                    Map.entry("macro", "schema_id, macro_id, macro_name text, " + LIFE),
                    Map.entry("macro_impl", "macro_id, impl_id, dialect text, sql text, type text"),
                    Map.entry(
                            "macro_parameters",
                            "macro_id, impl_id, column_id, parameter_name text, parameter_type text, default_value text, default_value_type text")));

    /** The columns that follow those, and one more table. */
    private static final Map<String, String> ADDED_IN_1_1 = Map.of(
            "schema",
            "parent_schema_id",
            "data_file",
            "row_group_count",
            "delete_file",
            "row_group_count",
            "table_column_stats",
            EXACTNESS,
            "file_column_stats",
            EXACTNESS,
            "view_column_tag",
            "view_id, column_name text, " + TAG);

    private static final Map<String, List<String>> NAMES = new ConcurrentHashMap<>();

    private CatalogTables() {}

    private static List<String> declared(String table, boolean is11) {
        return Stream.of(FORMAT_1_0.get(table), is11 ? ADDED_IN_1_1.get(table) : null)
                .filter(Objects::nonNull)
                .flatMap(columns -> Stream.of(columns.split(",")))
                .map(String::strip)
                .toList();
    }

    /** The first so many, as a list for INSERT. */
    static String columnsOf(String table, int count) {
        List<String> names = NAMES.computeIfAbsent(
                table,
                _ -> declared(table, true).stream()
                        .map(column -> QuotedNames.quote(column.split(" ", -1)[0]))
                        .toList());
        return String.join(", ", names.subList(0, count));
    }

    static void create(Sql sql, boolean is11) {
        sql.backend().prepareNamespace(sql);
        Set<String> tables = new TreeSet<>(FORMAT_1_0.keySet());
        tables.addAll(is11 ? ADDED_IN_1_1.keySet() : Set.of());
        for (String table : tables) {
            sql.update(declared(table, is11).stream()
                    .map(column -> declaration(column.split(" ", -1), sql.backend()))
                    .collect(Collectors.joining(", ", "CREATE TABLE ducklake_" + table + " (", ")")));
        }
    }

    private static String declaration(String[] words, Backend backend) {
        return QuotedNames.quote(words[0]) + " "
                + switch (words.length == 1 ? "" : words[1]) {
                    case "id" -> "BIGINT PRIMARY KEY";
                    case "text" -> "VARCHAR";
                    case "required" -> "VARCHAR NOT NULL";
                    case "flag" -> backend.columnType(Type.BOOLEAN);
                    case "uuid" -> backend.columnType(Type.UUID);
                    case "time" -> backend.timeType();
                    default -> "BIGINT";
                };
    }
}
