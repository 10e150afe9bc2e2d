package dev.sluice.ducklake.catalog;

import dev.sluice.dataset.Locations;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.Uuids;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.error.SluiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a lake.
 *
 * @param is11 whether its format is 1.1, and not 1.0
 * @param dataPath a whole path, which ends in a slash
 * @param identity a number that other lakes are unlikely to have
 */
public record LakeHeader(boolean is11, String dataPath, int identity) {
    public static boolean exists(Sql sql) {
        return sql.hasTable("ducklake_metadata");
    }

    /** Makes an empty lake, unless another process just has. Tells whether it did. */
    public static boolean create(Sql sql, boolean is11, String dataPath) {
        if (exists(sql)) {
            return false;
        }
        CatalogTables.create(sql, is11);
        sql.insert("metadata", "version", is11 ? "1.1" : "1.0");
        sql.insert(
                "metadata",
                "created_by",
                "Sluice " + Objects.toString(LakeHeader.class.getPackage().getImplementationVersion(), "0.0.0"));
        sql.insert("metadata", "data_path", dataPath);
        sql.insert("metadata", "encrypted", "false");
        sql.insert("snapshot", 0L, ValueText.ofTime(ValueText.nowMicros()), 0L, 1L, 0L);
        sql.insert("snapshot_changes", 0L, "created_schema:\"main\"");
        sql.insert("schema", 0L, Uuids.next(), 0L, null, "main", "main/", true);
        return true;
    }

    /** Refuses a lake that Sluice cannot read. */
    public static LakeHeader read(Sql sql, LakeOptions options) {
        String lake = "The lake in " + sql.backend().description();
        String version = options.text("version", null).orElse("unknown");
        if (!version.equals("1.0") && !version.equals("1.1")) {
            throw SluiceException.usage(lake + " has format " + version + ", and only 1.0 and 1.1 are supported"
                    + (version.startsWith("0.") || version.contains("dev")
                            ? ". Attach it once in DuckDB with AUTOMATIC_MIGRATION true"
                            : ""));
        }
        if (options.text("encrypted", null).orElse("false").equals("true")) {
            throw SluiceException.usage(lake + " is encrypted, which is not supported");
        }
        String dataPath = options.text("data_path", null)
                .orElseThrow(() -> SluiceException.data(lake + " has no data_path in ducklake_metadata"));
        List<String> first = sql.list(
                "SELECT schema_uuid FROM ducklake_schema ORDER BY schema_id LIMIT 1", row -> row.text("schema_uuid"));
        return new LakeHeader(version.equals("1.1"), Locations.canonicalFolder(dataPath), first.hashCode());
    }

    public static LakeOptions readOptions(Sql sql) {
        return new LakeOptions(sql.list(
                "SELECT * FROM ducklake_metadata",
                row -> new LakeOptions.Option(
                        row.text("key"), row.text("value"), row.textOrNull("scope"), row.numberOrNull("scope_id"))));
    }

    public LakeHeader withDataPath(String path) {
        return new LakeHeader(is11, path, identity);
    }

    /** A row of these values, and in format 1.1 of the further ones too. */
    public @Nullable Object[] row(List<? extends @Nullable Object> values, @Nullable Object... further) {
        List<@Nullable Object> all = new ArrayList<>(values);
        all.addAll(is11 ? Arrays.asList(further) : List.of());
        return all.toArray();
    }
}
