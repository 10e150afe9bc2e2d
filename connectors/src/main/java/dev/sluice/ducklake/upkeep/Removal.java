package dev.sluice.ducklake.upkeep;

import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.model.ValueText;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes files out of the catalog, and schedules them for deletion. A registered file outside the lake's folder is never deleted. */
record Removal(Sql sql, LakeHeader header) {
    void dataFiles(long tableId, String tableFolder, Collection<Long> ids) {
        boolean hasInlinedDeletes = !ids.isEmpty() && sql.hasTable(FileList.inlinedDeletesTable(tableId));
        for (String some : Sql.inLists(ids)) {
            String condition = "data_file_id IN " + some;
            deleteFiles(tableFolder, condition);
            remove("data_file", tableFolder, condition);
            for (String table : List.of("file_column_stats", "file_variant_stats", "file_partition_value")) {
                sql.update("DELETE FROM ducklake_" + table + " WHERE " + condition);
            }
            if (hasInlinedDeletes) {
                sql.update("DELETE FROM " + FileList.inlinedDeletesTable(tableId) + " WHERE file_id IN " + some);
            }
        }
    }

    void deleteFiles(String tableFolder, String condition) {
        remove("delete_file", tableFolder, condition);
    }

    private void remove(String kind, String tableFolder, String condition) {
        String rows = "FROM ducklake_" + kind + " WHERE " + condition;
        String now = ValueText.ofTime(ValueText.nowMicros());
        sql.list("SELECT * " + rows, row -> Map.entry(row.number(kind + "_id"), row.path(tableFolder))).stream()
                .filter(file -> file.getValue().startsWith(header.dataPath()))
                .forEach(file -> sql.insert(
                        "files_scheduled_for_deletion",
                        file.getKey(),
                        file.getValue().substring(header.dataPath().length()),
                        true,
                        now));
        sql.update("DELETE " + rows);
    }

    /** Of all tables that the catalog still has, dropped ones too, by id. */
    Map<Long, String> tableFolders() {
        Map<Long, String> schemas = new HashMap<>();
        sql.forEach(
                "SELECT * FROM ducklake_schema",
                row -> schemas.put(row.number("schema_id"), row.path(header.dataPath())));
        Map<Long, String> tables = new HashMap<>();
        sql.forEach(
                "SELECT * FROM ducklake_table",
                row -> tables.put(
                        row.number("table_id"),
                        row.path(schemas.getOrDefault(row.number("schema_id"), header.dataPath()))));
        return tables;
    }
}
