package dev.sluice.ducklake;

import dev.sluice.dataset.Locations;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import dev.sluice.function.Casts;
import dev.sluice.spi.AttachCall;
import dev.sluice.spi.TableCall;
import dev.sluice.spi.TableOptions;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options of a lake's ATTACH. {@code at} is as for {@link Database#table}. */
record AttachOptions(
        String path,
        Optional<String> dataPath,
        boolean overridesDataPath,
        boolean readOnly,
        boolean creates,
        boolean is11,
        Optional<String> metadataSchema,
        List<LakeOptions.Option> overrides,
        @Nullable Value at) {
    private static final String PREFIX = "ducklake:";
    private static final List<String> NAMES = List.of(
            "automatic_migration",
            "create_if_not_exists",
            "data_inlining_row_limit",
            "data_path",
            "ducklake_version",
            "encrypted",
            "metadata_schema",
            "override_data_path",
            "read_only",
            "snapshot_time",
            "snapshot_version",
            "type");

    static AttachOptions of(AttachCall call) {
        Map<String, Value> values = new LinkedHashMap<>();
        call.options().forEach((name, given) -> {
            if (name.startsWith("meta_") || name.equals("metadata_catalog")) {
                throw SluiceException.usage("The ATTACH option " + name.toUpperCase(Locale.ROOT)
                        + " is not supported. Leave it out: Sluice connects to the catalog itself, by the path alone");
            }
            if (!NAMES.contains(name) || given.size() > 1) {
                throw SluiceException.usage("The ATTACH option " + name.toUpperCase(Locale.ROOT)
                        + (NAMES.contains(name)
                                ? " takes one value"
                                : " is not supported. These are: "
                                        + String.join(", ", NAMES).toUpperCase(Locale.ROOT)
                                        + Suggestions.forName(name, NAMES)));
            }
            values.put(name, given.isEmpty() ? Value.TRUE : given.getFirst());
        });
        TableOptions options = new TableOptions(new TableCall("ATTACH", List.of(), values));
        boolean hasPrefix = call.path().regionMatches(true, 0, PREFIX, 0, PREFIX.length());
        if (!options.text("type").map("ducklake"::equalsIgnoreCase).orElse(hasPrefix)) {
            throw SluiceException.usage(
                    "Only a DuckLake can be attached, as in ATTACH 'ducklake:sqlite:lake.sqlite' AS lake. DuckDB, SQLite and PostgreSQL databases are not supported");
        }
        if (options.flag("automatic_migration", false)) {
            throw SluiceException.usage(
                    "AUTOMATIC_MIGRATION is not supported. Leave it out: formats 1.0 and 1.1 are used as they are");
        }
        if (options.flag("encrypted", false)) {
            throw SluiceException.usage(
                    "ENCRYPTED is not supported. Leave it out, and have the bucket encrypt the files");
        }
        String version = options.text("ducklake_version").orElse("1.0");
        if (!version.equals("1.0") && !version.equals("1.1")) {
            throw options.wrong("ducklake_version", "'1.0' or '1.1'");
        }
        if (options.text("data_path").filter(String::isBlank).isPresent()) {
            throw options.wrong("data_path", "a folder or an s3:// prefix");
        }
        String atName = options.spelling("snapshot_version", "snapshot_time");
        Value at = options.value(atName)
                .map(value -> Casts.cast(value, atName.equals("snapshot_time") ? Type.TIMESTAMPTZ : Type.BIGINT))
                .orElse(null);
        boolean readOnly = at != null || options.flag("read_only", false);
        List<LakeOptions.Option> overrides = options.text(LakeOptions.INLINING_LIMIT).stream()
                .map(text -> LakeOptions.Option.of(LakeOptions.INLINING_LIMIT, text, null))
                .toList();
        return new AttachOptions(
                call.path().substring(hasPrefix ? PREFIX.length() : 0),
                options.text("data_path").map(Locations::canonicalFolder),
                options.flag("override_data_path", false),
                readOnly,
                !readOnly && options.flag("create_if_not_exists", true),
                version.equals("1.1"),
                options.text("metadata_schema"),
                overrides,
                at);
    }

    /** The path may hold a password. */
    @Override
    public String toString() {
        return "the options of ATTACH";
    }
}
