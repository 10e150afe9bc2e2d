package dev.sluice.ducklake;

import dev.sluice.ducklake.catalog.DefinitionReader;
import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.catalog.TableTotals;
import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.DeleteFile;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.ducklake.read.ChangeFeed;
import dev.sluice.ducklake.read.Output;
import dev.sluice.ducklake.read.RowsTable;
import dev.sluice.error.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableOptions;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table functions that tell about a lake. They see what is committed. */
record LakeFunctions(DuckLake database, Arguments arguments) {
    private static final Type CHANGES = Type.map(Type.VARCHAR, Type.list(Type.VARCHAR));

    Optional<Table> open() {
        String function = arguments.call().function();
        return Optional.ofNullable(
                switch (function) {
                    case "snapshots" -> {
                        arguments.allow(0, 0, "");
                        long last = base().id();
                        yield snapshots(function, database.lake.catalog().read(sql -> Snapshots.between(sql, 0, last)));
                    }
                    case "current_snapshot" -> snapshotId(base().id());
                    case "last_committed_snapshot" -> snapshotId(database.transactions.lastCommitted());
                    case "table_changes" -> changes(true, true);
                    case "table_insertions" -> changes(true, false);
                    case "table_deletions" -> changes(false, true);
                    case "table_info" -> tableInfo();
                    case "list_files" -> listFiles();
                    case "options" -> options();
                    case "settings" -> settings();
                    default -> null;
                });
    }

    private Lake.Version base() {
        return database.transaction().base();
    }

    private Table snapshotId(@Nullable Long id) {
        arguments.allow(0, 0, "");
        return new Results()
                .add(Type.UBIGINT, "id")
                .of(arguments.call().function(), List.of(0), _ -> Arrays.asList(id));
    }

    static Table snapshots(String function, List<Snapshots.Entry> entries) {
        return new Results()
                .numbers("snapshot_id")
                .add(Type.TIMESTAMPTZ, "snapshot_time")
                .numbers("schema_version")
                .add(CHANGES, "changes")
                .texts("author", "commit_message", "commit_extra_info")
                .of(
                        function,
                        entries,
                        entry -> Arrays.asList(
                                entry.snapshot().id(),
                                entry.snapshot().micros(),
                                entry.snapshot().schemaVersion(),
                                changesOf(entry.changes()),
                                entry.author(),
                                entry.message(),
                                entry.extraInfo()));
    }

    private static Value changesOf(String list) {
        Map<String, List<Value>> byKey = new LinkedHashMap<>();
        for (String change : QuotedNames.split(list)) {
            int colon = change.indexOf(':');
            byKey.computeIfAbsent(
                            keyOf(change.substring(0, Math.max(0, colon)).toLowerCase(Locale.ROOT)),
                            _ -> new ArrayList<>())
                    .add(Value.ofText(QuotedNames.unquote(change.substring(colon + 1))));
        }
        return Value.ofChildren(
                CHANGES,
                byKey.entrySet().stream()
                        .map(entry -> Value.ofChildren(
                                CHANGES.element(),
                                List.of(
                                        Value.ofText(entry.getKey()),
                                        Value.ofChildren(Type.list(Type.VARCHAR), entry.getValue()))))
                        .toList());
    }

    /** {@code created_table} is listed under {@code tables_created}, and so on. */
    private static String keyOf(String kind) {
        return kind.equals("inline_flush")
                ? "flushed_inlined"
                : kind.replaceFirst("^(created|dropped|altered|inserted_into|deleted_from)_(.+)", "$2s_$1");
    }

    private Table changes(boolean insertions, boolean deletions) {
        arguments.allow(Math.clamp(arguments.count(), 3, 4), 4, "'table', first snapshot, last snapshot");
        int name = arguments.count() - 3;
        Value from = Arguments.versionOrTime(arguments.get(name + 1));
        Lake.Version last = database.transactions.versionAt(Arguments.versionOrTime(arguments.get(name + 2)));
        TableDefinition table = arguments.table(
                last.definitions(),
                arguments.text(name),
                name == 0 ? Optional.empty() : Optional.of(arguments.text(0)));
        long first = from.type().isTimestamp()
                ? database.lake.catalog().read(sql -> Snapshots.firstSince(sql, from.word()))
                : from.word();
        // One past the last is where a reader that has seen everything goes on.
        if (first < 0 || first > last.id() + 1) {
            throw SluiceException.usage("The changes would start at snapshot " + first + ", and end at " + last.id()
                    + ". Give the earlier one first");
        }
        List<Output> outputs = new ArrayList<>(List.of(
                Output.of("snapshot_id", Output.Kind.SNAPSHOT, insertions != deletions),
                Output.of("rowid", Output.Kind.ROW_ID, insertions != deletions)));
        if (insertions && deletions) {
            outputs.add(Output.of("change_type", Output.Kind.CHANGE_TYPE, false));
        }
        outputs.addAll(insertions == deletions ? outputs.size() : 0, Output.stored(table.columns()));
        long rows =
                database.lake.catalog().read(sql -> new TableTotals(sql, database.lake.header(), table.id()).rows());
        return new RowsTable(
                arguments.call().function() + "('" + table.name() + "')",
                table,
                outputs,
                new ChangeFeed(database.lake, table, first, last.id(), insertions, deletions),
                rows,
                database.lake.store());
    }

    private List<FileState> filesOf(TableDefinition table, long snapshot) {
        return database.lake
                .catalog()
                .read(sql -> new FileList(sql, table, DefinitionReader.visibleAt(snapshot), RowFilter.ALL)
                        .withDeletesAt(snapshot));
    }

    private Table tableInfo() {
        arguments.allow(0, 0, "");
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (TableDefinition table : base().definitions().all(TableDefinition.class)) {
            List<FileState> files = filesOf(table, base().id());
            List<DeleteFile> deletes = files.stream()
                    .flatMap(state -> state.deleteFiles().stream())
                    .toList();
            rows.add(Arrays.asList(
                    table.name(),
                    table.schemaId(),
                    table.id(),
                    table.uuid(),
                    (long) files.size(),
                    files.stream()
                            .mapToLong(state -> state.file().content().bytes())
                            .sum(),
                    (long) deletes.size(),
                    deletes.stream().mapToLong(file -> file.content().bytes()).sum()));
        }
        return new Results()
                .texts("table_name")
                .numbers("schema_id", "table_id")
                .add(Type.UUID, "table_uuid")
                .numbers("file_count", "file_size_bytes", "delete_file_count", "delete_file_size_bytes")
                .of("table_info", rows, row -> row);
    }

    private Table listFiles() {
        TableOptions options = arguments.allow(1, 1, "'table'", "schema", "snapshot_version", "snapshot_time");
        Lake.Version version = options.value(options.spelling("snapshot_version", "snapshot_time"))
                .map(Arguments::versionOrTime)
                .map(database.transactions::versionAt)
                .orElseGet(this::base);
        Results results = new Results();
        for (String kind : List.of("data_file", "delete_file")) {
            results.texts(kind)
                    .add(Type.UBIGINT, kind + "_size_bytes", kind + "_footer_size")
                    .add(Type.BLOB, kind + "_encryption_key");
        }
        return results.of(
                "list_files",
                filesOf(
                        arguments.table(version.definitions(), arguments.text(0), options.text("schema")),
                        version.id()),
                state -> {
                    List<@Nullable Object> cells = new ArrayList<>();
                    Stream.concat(
                                    Stream.of(state.file().content()),
                                    state.deleteFiles().stream().map(DeleteFile::content))
                            .forEach(file ->
                                    cells.addAll(Arrays.asList(file.path(), file.bytes(), file.footerBytes(), null)));
                    cells.addAll(Collections.nCopies(4, null));
                    return cells;
                });
    }

    private Table settings() {
        arguments.allow(0, 0, "");
        return new Results()
                .texts("catalog_type", "extension_version", "data_path")
                .of(
                        "settings",
                        List.of(database.lake),
                        lake -> Arrays.asList(
                                lake.catalog().backend().kind(),
                                null,
                                lake.header().dataPath()));
    }

    private Table options() {
        arguments.allow(0, 0, "");
        Definitions definitions = database.definitions();
        Map<List<String>, String> values = new TreeMap<>(Comparator.comparing(List::toString));
        for (LakeOptions.Option option : database.transactions.options().all()) {
            Definition scope =
                    option.scopeId() == null ? null : definitions.byId().get(option.scopeId());
            if (option.scopeId() == null || scope != null) {
                values.put(
                        List.of(
                                option.key(),
                                Objects.toString(option.scope(), "global").toUpperCase(Locale.ROOT),
                                scope == null
                                        ? ""
                                        : scope instanceof TableDefinition table
                                                ? definitions.nameOf(table).toString()
                                                : scope.name()),
                        option.value());
            }
        }
        return new Results()
                .texts("option_name", "value", "scope", "scope_entry")
                .of(
                        "options",
                        List.copyOf(values.entrySet()),
                        entry -> Arrays.asList(
                                entry.getKey().get(0),
                                entry.getValue(),
                                entry.getKey().get(1),
                                entry.getKey().get(2).isEmpty()
                                        ? null
                                        : entry.getKey().get(2)));
    }
}
