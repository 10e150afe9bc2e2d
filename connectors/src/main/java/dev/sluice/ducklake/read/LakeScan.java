package dev.sluice.ducklake.read;

import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.parquet.read.NumberedField;
import dev.sluice.parquet.read.NumberedScan;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.spool.RowSpool;
import dev.sluice.store.Store;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** One pass over rows of a lake's table. Its files are listed as late as can be, so that joins' keys can rule some out. */
public final class LakeScan implements Scan {
    /** About what the catalog's facts about one file take on the heap. */
    private static final long BYTES_PER_FILE = 600;

    private final TableDefinition table;
    private final List<Output> outputs;
    private final BoundsFilter bounds;
    private final RowSource source;
    private final Store store;
    private final Resources resources;
    private final MemoryAccount memory;
    private final AtomicBoolean inlinedClaimed = new AtomicBoolean();
    private volatile @Nullable Opened opened;
    private volatile boolean hasReaders;

    /**
     * What is to be read.
     *
     * @param places for each output its place among the columns of {@code files}, or -1
     */
    record Opened(
            RowSource.Listed listed,
            List<OpenedPart> parts,
            RowSpool inlined,
            NumberedScan files,
            List<Integer> places,
            int storedCount) {}

    public LakeScan(
            TableDefinition table,
            List<Output> outputs,
            BoundsFilter bounds,
            RowSource source,
            Store store,
            Resources resources) {
        this.table = table;
        this.outputs = outputs;
        this.bounds = bounds;
        this.source = source;
        this.store = store;
        this.resources = resources;
        memory = resources.memory().open("a scan of the table " + table.name());
    }

    private synchronized Opened open() {
        Opened known = opened;
        if (known != null) {
            return known;
        }
        Map<Integer, LakeColumn> filtered = new HashMap<>();
        for (int place = 0; place < outputs.size(); place++) {
            List<LakeColumn> path = outputs.get(place).path();
            if (path.size() == 1 && path.getFirst().parts().isEmpty() && bounds.looksAt(place)) {
                filtered.put(place, path.getFirst());
            }
        }
        InlinedSpool inlined = new InlinedSpool(outputs, source, memory);
        RowSource.Listed listed = source.list(new RowFilter(bounds, filtered), inlined);
        memory.reserve(listed.parts().size() * BYTES_PER_FILE);
        List<OpenedPart> parts = listed.parts().stream()
                .map(part -> new OpenedPart(part, table, memory))
                .toList();

        List<List<NumberedField>> paths = new ArrayList<>();
        List<Integer> places = new ArrayList<>();
        for (Output output : outputs) {
            places.add(output.kind() == Output.Kind.STORED ? paths.size() : -1);
            if (output.kind() == Output.Kind.STORED) {
                paths.add(output.path().stream().map(LakeColumn::field).toList());
            }
        }
        int storedCount = paths.size();
        boolean pairsChanges = gives(Output.Kind.CHANGE_TYPE);
        paths.add(List.of(pairsChanges || gives(Output.Kind.ROW_ID) ? LakeFile.ROW_ID : unwanted(LakeFile.ROW_ID)));
        boolean wantsSnapshots = pairsChanges
                || gives(Output.Kind.SNAPSHOT)
                || parts.stream().anyMatch(file -> file.part.addedAt() != null);
        paths.add(List.of(wantsSnapshots ? LakeFile.SNAPSHOT_ID : unwanted(LakeFile.SNAPSHOT_ID)));

        NumberedScan files = new NumberedScan(
                parts,
                paths,
                filterOf(parts, places, paths.size()),
                bytesPerRow(listed.parts(), storedCount),
                store,
                resources);
        Opened made = new Opened(listed, parts, inlined.sealed(), files, places, storedCount);
        opened = made;
        return made;
    }

    /** A stand-in that no file has, so that nothing is fetched for it. */
    private static NumberedField unwanted(NumberedField field) {
        return NumberedField.of(Integer.MIN_VALUE, field.name(), field.type());
    }

    private boolean gives(Output.Kind kind) {
        return outputs.stream().anyMatch(output -> output.kind() == kind);
    }

    private double bytesPerRow(List<FilePart> parts, int columns) {
        double bytes =
                parts.stream().mapToLong(part -> part.file().content().bytes()).sum();
        long rows =
                parts.stream().mapToLong(part -> part.file().content().rows()).sum();
        return bytes
                / Math.max(1, rows)
                * Math.min(1, (double) columns / table.columns().size());
    }

    /** The scan's filter on the files' columns. In a list of deleted rows it also skips the row groups that have none. */
    private BoundsFilter filterOf(List<OpenedPart> parts, List<Integer> places, int partPlace) {
        boolean listsDeleted = parts.stream().anyMatch(file -> file.part.deletedAt() != null);
        return new BoundsFilter() {
            @Override
            public boolean mayMatch(IntFunction<ColumnBounds> known) {
                return bounds.mayMatch(
                                place -> places.get(place) < 0 ? ColumnBounds.UNKNOWN : known.apply(places.get(place)))
                        && (!listsDeleted
                                || mayHoldMarked(known.apply(partPlace).min(), known.apply(partPlace + 1)));
            }

            private boolean mayHoldMarked(@Nullable Value number, ColumnBounds rows) {
                OpenedPart file = number == null ? null : parts.get((int) number.word());
                RoaringBitmap marked = file == null || file.part.deletedAt() == null ? null : file.marked();
                return marked == null
                        || rows.min() == null
                        || rows.max() == null
                        || marked.intersects(rows.min().word(), rows.max().word() + 1);
            }
        };
    }

    /** A change to rows, or a join on a partition key, is likely to need few files. It does not read ahead before it knows which. */
    @Override
    public void start() {
        boolean changesRows = gives(Output.Kind.LOCATOR);
        for (int place = 0; place < outputs.size(); place++) {
            List<LakeColumn> path = outputs.get(place).path();
            boolean isKey = path.size() == 1
                    && table.partitioning().keys().stream()
                            .anyMatch(key -> key.columnId() == path.getFirst().id());
            if ((changesRows || isKey) && bounds.awaitsKeysOf(place)) {
                return;
            }
        }
        open().files().scan().start();
    }

    @Override
    public ScanReader newReader() {
        hasReaders = true;
        Opened scan = open();
        return new LakeScanReader(new FileRowReader(scan, outputs, source), scan, inlinedClaimed, memory);
    }

    /** A dry run takes the files that were not read for those that would be. */
    @Override
    public ScanStatistics statistics() {
        Opened scan = opened;
        if (scan == null) {
            return ScanStatistics.NONE;
        }
        ScanStatistics read = scan.files().scan().statistics();
        return !hasReaders
                ? read
                : new ScanStatistics(
                        read.filesRead(),
                        read.filesSkipped() + scan.listed().filesSkipped(),
                        read.rowGroupsRead(),
                        read.rowGroupsSkipped(),
                        read.bytesRead(),
                        read.bytesSkipped() + scan.listed().bytesSkipped(),
                        read.skippedByBloomFilter(),
                        read.skippedByDictionary(),
                        read.pagesSkipped());
    }

    /** Lists the files now, for a scan that will never start. */
    public LakeScan listed() {
        open();
        return this;
    }

    @Override
    public OptionalDouble progress() {
        Opened scan = opened;
        return scan == null ? OptionalDouble.empty() : scan.files().scan().progress();
    }

    @Override
    public synchronized void close() {
        Opened scan = opened;
        if (scan != null) {
            scan.files().scan().close();
        }
        memory.close();
    }
}
