package dev.sluice.ducklake.upkeep;

import dev.sluice.dataset.Locations;
import dev.sluice.ducklake.catalog.ColumnHistory;
import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.commit.Conflicts;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.ducklake.read.FilePart;
import dev.sluice.ducklake.read.RowSource;
import dev.sluice.ducklake.write.NewRows;
import dev.sluice.ducklake.write.WriteLayout;
import dev.sluice.ducklake.write.WrittenFiles;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.TableWrite;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Joins small files, and rewrites those that are mostly deleted. Rows stream through, so memory does not grow with the files. */
public final class Compaction {
    /** One query writes so many files side by side. */
    private static final int GROUPS_IN_QUERY = 64;

    /** One snapshot commits a round. Each lists all of the table's files, so they must be few, and a conflict costs a whole one. */
    private static final int SHARE_OF_ROUND = 4;

    private static final long BYTES_IN_ROUND = 4L << 30;

    /** A file above this size is not written again only to take in others that together have a tenth of it. */
    private static final long CHEAP_BYTES = 16 << 20;

    private final Upkeep upkeep;
    private final Lake lake;
    private final long tableId;

    /** Later files are left, or busy writers could keep it going for ever. */
    private final long nextFileId;

    /** Which files to join: those within these sizes, into at most so many. */
    public record Limits(long minBytes, long maxBytes, long maxFiles) {
        public static final Limits NONE = new Limits(0, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** Files can be joined only if all of this is the same. */
    private record Kind(long columnsSince, LakeFile.Partition partition) {}

    private record Candidates(List<FileState> files, ColumnHistory columns) {}

    public Compaction(Upkeep upkeep, long tableId) {
        this.upkeep = upkeep;
        this.tableId = tableId;
        lake = upkeep.lake();
        nextFileId = lake.latest().snapshot().nextFileId();
    }

    private Candidates candidates(TableDefinition table, Lake.Version base) {
        return lake.catalog().read(sql -> {
            Map<Long, List<@Nullable String>> values = FileList.partitionValues(sql, tableId);
            String condition = "end_snapshot IS NULL AND data_file_id < " + nextFileId;
            List<FileState> files = new FileList(sql, table, condition, RowFilter.ALL)
                    .withDeletesAt(base.id()).stream()
                            .map(state -> new FileState(
                                    state.file()
                                            .withPartition(new LakeFile.Partition(
                                                    state.file().partition().id(),
                                                    values.getOrDefault(
                                                            state.file().id(), List.of()))),
                                    state.deleteFiles(),
                                    state.inlinedDeletes()))
                            .toList();
            if (files.stream()
                    .flatMap(state -> state.deleteFiles().stream())
                    .anyMatch(file -> file.id() >= base.snapshot().nextFileId())) {
                // It may count deletes that the snapshot does not see.
                throw Conflicts.changedRows(table);
            }
            return new Candidates(files, ColumnHistory.of(sql, tableId));
        });
    }

    /** The new files take the place of the old ones in all snapshots, so they keep the columns that those have. */
    public Upkeep.Done merge(Limits limits) {
        AtomicLong allowed = new AtomicLong(limits.maxFiles());
        return upkeep.repeat(tableId, (table, base, written) -> {
            Candidates all = candidates(table, base);
            long target = upkeep.options().number(LakeOptions.FILE_SIZE, table);
            Map<Kind, List<FileState>> small = new LinkedHashMap<>();
            Map<Long, Long> columnsSince = new HashMap<>();
            for (FileState state : all.files()) {
                long bytes = state.file().content().bytes();
                if (state.deletedRows() == 0
                        && bytes >= limits.minBytes()
                        && bytes < Math.min(target, limits.maxBytes())) {
                    Kind kind = new Kind(
                            columnsSince.computeIfAbsent(state.file().life().begin(), all.columns()::lastChangeAt),
                            state.file().partition());
                    small.computeIfAbsent(kind, _ -> new ArrayList<>()).add(state);
                }
            }
            NavigableMap<Long, List<List<FileState>>> groups = new TreeMap<>();
            small.forEach((kind, files) -> pack(files, target)
                    .forEach(group -> groups.computeIfAbsent(kind.columnsSince(), _ -> new ArrayList<>())
                            .add(group)));
            if (groups.isEmpty() || allowed.get() <= 0) {
                return Upkeep.Done.NOTHING;
            }
            TableDefinition asThen = table.withColumns(all.columns().at(groups.firstKey()));
            List<List<FileState>> round = firstRound(groups.firstEntry().getValue(), allowed.get());
            Upkeep.Done done = replace(table, asThen, round, base, written, true);
            allowed.addAndGet(-round.size());
            return done;
        });
    }

    private static List<List<FileState>> pack(List<FileState> files, long target) {
        List<List<FileState>> groups = new ArrayList<>();
        long bytes = 0;
        for (FileState state : files) {
            bytes += state.file().content().bytes();
            if (groups.isEmpty() || bytes > target) {
                groups.add(new ArrayList<>());
                bytes = state.file().content().bytes();
            }
            groups.getLast().add(state);
        }
        for (List<FileState> group : groups) {
            long all = bytesOf(group);
            group.removeIf(state -> state.file().content().bytes() > Math.max(CHEAP_BYTES, all - all / 11));
        }
        return groups.stream().filter(group -> group.size() > 1).toList();
    }

    private static long bytesOf(List<FileState> files) {
        return files.stream().mapToLong(state -> state.file().content().bytes()).sum();
    }

    private static List<List<FileState>> firstRound(List<List<FileState>> groups, long most) {
        long limit = Math.min(most, Math.max(GROUPS_IN_QUERY, groups.size() / SHARE_OF_ROUND));
        int count = 0;
        for (long bytes = 0; count < Math.min(groups.size(), limit) && bytes < BYTES_IN_ROUND; count++) {
            bytes += bytesOf(groups.get(count));
        }
        return groups.subList(0, count);
    }

    /** The old files stay for the snapshots that see them. */
    public Upkeep.Done rewrite(@Nullable Double threshold) {
        return upkeep.repeat(tableId, (table, base, written) -> {
            double share = threshold != null
                    ? threshold
                    : upkeep.options()
                            .value(LakeOptions.REWRITE_THRESHOLD, Type.DOUBLE, table)
                            .asDouble();
            List<List<FileState>> files = candidates(table, base).files().stream()
                    .filter(state -> state.deletedRows() > 0
                            && (double) state.deletedRows()
                                            / state.file().content().rows()
                                    >= share)
                    .map(List::of)
                    .toList();
            return files.isEmpty()
                    ? Upkeep.Done.NOTHING
                    : replace(table, table, firstRound(files, Long.MAX_VALUE), base, written, false);
        });
    }

    private static long liveRowsOf(List<List<FileState>> groups) {
        return groups.stream()
                .flatMap(List::stream)
                .mapToLong(state -> state.file().content().rows() - state.deletedRows())
                .sum();
    }

    /** Makes one file of each group. */
    private List<LakeFile> copy(
            TableDefinition table,
            TableDefinition asWritten,
            List<List<FileState>> groups,
            Lake.Version base,
            WrittenFiles written,
            NewRows.Kept kept) {
        List<FilePart> parts = new ArrayList<>();
        for (int number = 0; number < groups.size(); number++) {
            for (FileState state : groups.get(number)) {
                parts.add(FilePart.visible(state, number, base.id(), null, lake));
            }
        }
        Function<List<Value>, WriteLayout.Spot> spots = key -> {
            LakeFile first = groups.get((int) key.getFirst().word()).getFirst().file();
            String folder = Locations.parent(first.content().path());
            return new WriteLayout.Spot(folder.startsWith(table.folder()) ? folder : table.folder(), first.partition());
        };
        List<SortTerm> order = asWritten.columns().equals(table.columns()) ? table.order() : List.of();
        WriteLayout layout = new WriteLayout(
                List.of(new TableWrite.Key(asWritten.columns().size() + 2, null)), spots, order, WriteLayout.UNLIMITED);

        return upkeep.copy(asWritten, (_, _) -> new RowSource.Listed(parts), liveRowsOf(groups), layout, kept, written);
    }

    /** Commits one file in place of each group. */
    private Upkeep.Done replace(
            TableDefinition table,
            TableDefinition asWritten,
            List<List<FileState>> groups,
            Lake.Version base,
            WrittenFiles written,
            boolean forAllSnapshots) {
        NewRows.Kept kept = forAllSnapshots ? NewRows.Kept.IDS_AND_SNAPSHOTS : NewRows.Kept.IDS;
        // Each file that is being written holds buffers, so little memory means few at a time.
        int atOnce = Math.clamp(upkeep.resources().memory().limit() >> 23, 1, GROUPS_IN_QUERY);
        List<LakeFile> outputs = groups.stream()
                .gather(Gatherers.windowFixed(atOnce))
                .flatMap(some -> copy(table, asWritten, some, base, written, kept).stream())
                .toList();
        List<FileState> inputs = groups.stream().flatMap(List::stream).toList();
        List<Long> ids = inputs.stream().map(state -> state.file().id()).toList();
        upkeep.commit(table, written, outputs.stream().map(LakeFile::content).toList(), out -> {
            upkeep.checkUnchanged(out.sql, table, base, inputs);
            if (forAllSnapshots) {
                new Removal(out.sql, out.header).dataFiles(tableId, table.folder(), ids);
            } else {
                out.endFiles(ids);
            }
            outputs.forEach(file -> Upkeep.add(out, asWritten, file));
            Upkeep.addBytes(
                    out, table, outputs, inputs.stream().map(FileState::file).toList());
            // Also where no file is written, since the table's statistics have changed.
            out.takeFileId();
            out.note(forAllSnapshots ? "merge_adjacent" : "rewrite_delete", tableId);
        });
        return new Upkeep.Done(liveRowsOf(groups), inputs.size(), outputs.size());
    }
}
