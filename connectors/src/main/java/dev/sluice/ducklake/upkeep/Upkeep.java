package dev.sluice.ducklake.upkeep;

import static java.util.Objects.requireNonNull;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.catalog.TableTotals;
import dev.sluice.ducklake.commit.CommitNote;
import dev.sluice.ducklake.commit.Committer;
import dev.sluice.ducklake.commit.Conflicts;
import dev.sluice.ducklake.commit.RowChanges;
import dev.sluice.ducklake.commit.SnapshotWriter;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.read.Output;
import dev.sluice.ducklake.read.RowSource;
import dev.sluice.ducklake.read.RowsTable;
import dev.sluice.ducklake.write.NewRows;
import dev.sluice.ducklake.write.RowWrite;
import dev.sluice.ducklake.write.WriteLayout;
import dev.sluice.ducklake.write.WrittenFiles;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.publish.PublishSettings;
import dev.sluice.spi.Resources;
import dev.sluice.spi.RowMover;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.LoggerFactory;

/** What all steps of upkeep work with. Each step commits by itself. */
public record Upkeep(Lake lake, LakeOptions options, PublishSettings settings, Resources resources, RowMover mover) {
    private static final int MAX_TRIES = 3;

    /** How much one step did to one table. */
    public record Done(long rows, long filesRead, long filesWritten) {
        public static final Done NOTHING = new Done(0, 0, 0);

        public Done plus(Done more) {
            return new Done(rows + more.rows, filesRead + more.filesRead, filesWritten + more.filesWritten);
        }
    }

    /** One snapshot's worth of a step. It gives {@link Done#NOTHING} when no work is left. */
    interface Round {
        Done run(TableDefinition table, Lake.Version base, WrittenFiles written);
    }

    /** Repeats a round until no work is left of what there was at the start. It gives way to writers that keep getting in first. */
    Done repeat(long tableId, Round round) {
        Done all = Done.NOTHING;
        for (int conflicts = 0; ; ) {
            Lake.Version base = lake.latest();
            if (!(base.definitions().byId().get(tableId) instanceof TableDefinition table)) {
                return all;
            }
            WrittenFiles written = new WrittenFiles(lake, base.id(), settings);
            try {
                written.expectChanges();
                Done done = round.run(table, base, written);
                if (done.equals(Done.NOTHING)) {
                    return all;
                }
                all = all.plus(done);
            } catch (SluiceException e) {
                if (!Conflicts.isConflict(e)) {
                    throw e;
                }
                if (++conflicts == MAX_TRIES) {
                    LoggerFactory.getLogger(Upkeep.class)
                            .warn(
                                    "The upkeep of \"{}\" is left for later, since other writers keep changing its rows",
                                    table.name());
                    return all;
                }
            } finally {
                written.end(_ -> false);
            }
        }
    }

    /** Copies rows into new files, under their ids. {@code table} has the columns that the files get. */
    List<LakeFile> copy(
            TableDefinition table,
            RowSource source,
            long rows,
            WriteLayout layout,
            NewRows.Kept kept,
            WrittenFiles written) {
        List<Output> outputs = new ArrayList<>(Output.stored(table.columns()));
        outputs.add(Output.of("rowid", Output.Kind.ROW_ID, false));
        outputs.add(Output.of("snapshot_id", Output.Kind.SNAPSHOT, false));
        outputs.add(Output.of("part", Output.Kind.PART_NUMBER, false));
        String description = "table " + table.name();
        // Dead rows may be older than a NOT NULL.
        TableDefinition lenient = table.withColumns(table.columns().stream()
                .map(column -> column.withNullable(true))
                .toList());
        NewRows target = new NewRows(
                new NewRows.Destination(description, lenient, options, written, resources), layout, kept, 0);
        try (RowWrite write = new RowWrite(target, _ -> {})) {
            mover.move(new RowsTable(description, table, outputs, source, rows, lake.store()), write);
        }
        long copied =
                target.files().stream().mapToLong(file -> file.content().rows()).sum();
        if (copied != rows) {
            throw SluiceException.data("The catalog lists " + rows + " rows for some files of \"" + table.name()
                    + "\", but they hold " + copied + ". They are left as they are");
        }
        return target.files();
    }

    /** Lists a file from {@link #copy}. With stored snapshots it takes the place of its inputs in the past too. */
    static long add(SnapshotWriter out, TableDefinition table, LakeFile file) {
        LeafSummary stamps = file.summaries().get((long) LakeFile.SNAPSHOT_ID.id());
        LakeFile.Life life = stamps == null
                ? LakeFile.Life.from(out.id())
                : LakeFile.Life.spanning(
                        requireNonNull(stamps.min()).word(),
                        requireNonNull(stamps.max()).word());
        LeafSummary ids = requireNonNull(file.summaries().get((long) LakeFile.ROW_ID.id()));
        return out.addFile(table, file, life, requireNonNull(ids.min()).word());
    }

    static void addBytes(SnapshotWriter out, TableDefinition table, List<LakeFile> added, List<LakeFile> removed) {
        TableTotals totals = new TableTotals(out.sql, out.header, table.id());
        added.forEach(file -> totals.addBytes(file.content().bytes()));
        removed.forEach(file -> totals.addBytes(-file.content().bytes()));
        totals.save();
    }

    /** Commits a round, unless the table has been altered or dropped meanwhile. */
    void commit(
            TableDefinition table,
            WrittenFiles written,
            Collection<LakeFile.Content> newFiles,
            Consumer<SnapshotWriter> work) {
        new Committer(lake, written).commit(CommitNote.NONE, newFiles, out -> {
            Conflicts.checkSameTable(
                    table, lake.versionOf(out.sql, out.previous()).definitions());
            work.accept(out);
        });
    }

    /** Throws unless these files are just as they were seen. */
    void checkUnchanged(Sql sql, TableDefinition table, Lake.Version base, List<FileState> files) {
        new Conflicts(sql, lake, base)
                .checkFiles(
                        table,
                        files.stream()
                                .map(state -> new RowChanges.Deletion(
                                        state,
                                        RoaringBitmap.bitmapOfRange(
                                                0, state.file().content().rows())))
                                .toList());
    }
}
