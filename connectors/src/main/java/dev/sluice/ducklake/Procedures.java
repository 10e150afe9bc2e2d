package dev.sluice.ducklake;

import dev.sluice.dataset.DataFile;
import dev.sluice.dataset.FileOptions;
import dev.sluice.dataset.HiveOptions;
import dev.sluice.dataset.Locations;
import dev.sluice.dataset.Parallel;
import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.commit.CommitNote;
import dev.sluice.ducklake.commit.LakeTransaction;
import dev.sluice.ducklake.commit.RowChanges;
import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.read.FileSummary;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.spi.TableOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The procedures whose effects are part of the transaction. */
record Procedures(DuckLake database, Arguments arguments, Resources resources) {
    static final Set<String> NAMES = Set.of("set_option", "set_commit_message", "add_data_files");

    Table run() {
        if (database.takesChange()) {
            switch (arguments.call().function()) {
                case "set_option" -> setOption();
                case "set_commit_message" -> setCommitMessage();
                default -> addDataFiles();
            }
        }
        return Results.NONE;
    }

    private void setOption() {
        TableOptions options = arguments.allow(2, 2, "'option', value", "schema", "table_name");
        String key = arguments.text(0).toLowerCase(Locale.ROOT);
        Optional<Definition> scope = options.text("table_name")
                .<Definition>map(name -> arguments.table(database.definitions(), name, options.text("schema")))
                .or(() -> options.text("schema").map(database::schema));
        LakeOptions.Option option = LakeOptions.Option.of(key, arguments.text(1), scope.orElse(null));
        database.transaction().change(changes -> changes.withOption(option));
    }

    private void setCommitMessage() {
        TableOptions options = arguments.allow(0, 2, "'author', 'message'", "extra_info");
        if (arguments.count() != 2) {
            arguments.allow(2, 2, "'author', 'message'");
        }
        CommitNote note = new CommitNote(
                ValueText.of(arguments.get(0)),
                ValueText.of(arguments.get(1)),
                options.text("extra_info").orElse(null),
                database.attachment.settings().run());
        DuckLake.checkText(note.toString());
        database.transaction().change(changes -> changes.withNote(note));
    }

    private void addDataFiles() {
        TableOptions options = arguments.allow(
                2, 2, "'table', 'path'", "schema", "allow_missing", "ignore_extra_columns", "hive_partitioning");
        TableDefinition table = arguments.table(database.definitions(), arguments.text(0), options.text("schema"));
        FileOptions paths = FileOptions.of(new TableCall("add_data_files", List.of(arguments.get(1)), Map.of()));
        List<DataFile> found = database.attachment
                .datasets()
                .open(paths.patterns(), new HiveOptions(false, Map.of(), false), PartitionFilter.ALL)
                .files(PartitionFilter.ALL);
        LakeTransaction transaction = database.transaction();
        RowChanges own = transaction.changes().rowsOf(table.id());
        Set<String> listed = new HashSet<>();
        Stream.concat(
                        own.files().stream(),
                        database
                                .lake
                                .catalog()
                                .read(sql -> new FileList(sql, table, "end_snapshot IS NULL", RowFilter.ALL).files())
                                .stream())
                .forEach(file -> listed.add(file.content().path()));
        for (DataFile file : found) {
            if (!file.stored().path().equals(Locations.canonical(file.path()))) {
                throw SluiceException.usage(file.path()
                        + " is written by this job, and is not there before its end. INSERT its rows instead");
            }
            if (!listed.add(file.stored().path())) {
                throw SluiceException.usage(file.path() + " is in the table \"" + table.name()
                        + "\" already, and its rows would be there twice. Leave it out");
            }
        }
        Registration registration = new Registration(
                table,
                options.flag("allow_missing", false),
                options.flag("ignore_extra_columns", false),
                options.flag("hive_partitioning", true));
        List<LakeFile> files = Parallel.map(
                        found,
                        file -> registration.describe(
                                FileSummary.read(file.stored(), database.lake.store(), resources)))
                .stream()
                .filter(file -> file.content().rows() > 0)
                .toList();
        RowChanges changed = own.adding(files, List.of());
        database.preview(table.id());
        transaction.change(changes -> changes.withRows(table.id(), changed));
    }
}
