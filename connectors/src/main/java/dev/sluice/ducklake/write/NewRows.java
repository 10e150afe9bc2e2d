package dev.sluice.ducklake.write;

import dev.sluice.ducklake.catalog.InlinedCells;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.InlinedRow;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.function.ScalarFunction;
import dev.sluice.parquet.write.WriteOptions;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.TableWrite;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows that one statement adds to a table. If they are few they are kept, to be inlined; otherwise they become files.
 * Each row has the table's columns, a row id, a snapshot and a number of the caller's, as far as its {@link Kept} says, and then
 * the values of the keys.
 */
public final class NewRows implements CopyTarget {
    /** What the files store beside the table's columns. */
    public enum Kept {
        NOTHING(1, 0),
        /** A row that has no committed id goes to a file without that column. */
        KNOWN_IDS(1, 1),
        IDS(3, 1),
        IDS_AND_SNAPSHOTS(3, 2);

        private final int given;
        private final int stored;

        Kept(int given, int stored) {
            this.given = given;
            this.stored = stored;
        }
    }

    /** What a write goes to. */
    public record Destination(
            String description,
            TableDefinition table,
            LakeOptions options,
            WrittenFiles written,
            Resources resources) {}

    /** Rows that are to be inlined are held outside the memory pool. */
    private static final long MAX_INLINED_BYTES = 8 << 20;

    private static final long BYTES_OF_ANY_VALUE = 64;

    private static final ScalarFunction HAS_COMMITTED_ID = new ScalarFunction(
            "has_row_id",
            List.of(Type.BIGINT),
            Type.BOOLEAN,
            new ScalarFunction.Traits(true, false, false),
            () -> (arguments, count, result) -> {
                for (int row = 0; row < count; row++) {
                    ((WordVector) result).words()[row] = !arguments[0].isNull(row)
                                    && ((WordVector) arguments[0]).words()[row] < LakeFile.PROVISIONAL_ROW_IDS
                            ? 1
                            : 0;
                }
            });

    private final Destination to;
    private final List<LakeColumn> columns;
    private final WriteLayout layout;
    private final Kept kept;
    private final long inliningLimit;
    private final DataFiles writers;
    private final AtomicLong rowsSeen = new AtomicLong();
    private final AtomicLong bytesHeld = new AtomicLong();
    private final List<PartitionRows> small = Collections.synchronizedList(new ArrayList<>());
    private final List<LakeFile> files = new ArrayList<>();
    private final List<InlinedRow> inlined = new ArrayList<>();
    private volatile boolean needsFiles;

    public NewRows(Destination to, WriteLayout layout, Kept kept, long inliningLimit) {
        this.to = to;
        this.columns = to.table().columns();
        this.layout = layout;
        this.kept = kept;
        this.inliningLimit = inliningLimit;
        writers = new DataFiles(to, layout);
    }

    /** Without the keys. */
    public List<Field> columns() {
        List<Field> extra = List.of(
                new Field("rowid", Type.BIGINT), new Field("snapshot_id", Type.BIGINT), new Field("part", Type.BIGINT));
        return Stream.concat(
                        columns.stream().map(column -> new Field(column.name(), column.type())),
                        extra.stream().limit(kept.given))
                .toList();
    }

    public List<TableWrite.Key> keys() {
        return kept != Kept.KNOWN_IDS
                ? layout.keys()
                : Stream.concat(layout.keys().stream(), Stream.of(new TableWrite.Key(columns.size(), HAS_COMMITTED_ID)))
                        .toList();
    }

    public List<SortTerm> order() {
        return layout.order();
    }

    /** Once it is finished. They have no ids yet, and summaries under the ids of the two internal columns too. */
    public List<LakeFile> files() {
        return files;
    }

    /** Once it is finished. A new row's id is negative. */
    public List<InlinedRow> inlined() {
        return inlined;
    }

    @Override
    public String description() {
        return to.description();
    }

    @Override
    public List<Integer> partitionColumns() {
        int first = columns.size() + kept.given;
        return IntStream.range(first, first + keys().size()).boxed().toList();
    }

    @Override
    public List<Integer> writtenColumns() {
        return IntStream.range(0, columns.size() + kept.stored).boxed().toList();
    }

    @Override
    public int runRows() {
        Value set = to.options().value(LakeOptions.ROW_GROUP_ROWS, Type.INTEGER, to.table());
        return set.isNull() ? WriteOptions.DEFAULT_ROW_GROUP_ROWS : (int) set.word();
    }

    /** A file ends only between row groups, so a small target size needs small ones. */
    @Override
    public long runBytes() {
        Value set = to.options().value(LakeOptions.ROW_GROUP_BYTES, Type.BIGINT, to.table());
        return set.isNull()
                ? Math.clamp(layout.fileBytes(), 1 << 18, WriteOptions.DEFAULT_ROW_GROUP_BYTES)
                : set.word();
    }

    @Override
    public void sortedBy(List<SortedColumn> keys) {
        writers.sortedBy(keys);
    }

    @Override
    public Partition open(List<Value> key) {
        return new PartitionRows(key);
    }

    private final class PartitionRows implements Partition {
        private final List<Value> key;
        private final int width;
        private final List<List<Value>> held = new ArrayList<>();
        private @Nullable Partition file;

        PartitionRows(List<Value> key) {
            this.key = key;
            width = columns.size()
                    + (kept == Kept.KNOWN_IDS ? (int) key.getLast().word() : kept.stored);
        }

        private synchronized Partition file() {
            if (file == null) {
                file = writers.writer(width).open(key);
            }
            return file;
        }

        @Override
        public EncodedRun encode(Run run) {
            checkNotNull(run);
            if (rowsSeen.addAndGet(run.rows()) <= inliningLimit) {
                List<List<Value>> rows = firstInlinable(run);
                if (rows.size() == run.rows()) {
                    return () -> held.addAll(rows);
                }
            }
            needsFiles = true;
            EncodedRun encoded = file().encode(run);
            return () -> {
                writeHeld();
                encoded.append();
            };
        }

        /** Up to the first row that must go to a file. */
        private List<List<Value>> firstInlinable(Run run) {
            List<List<Value>> rows = new ArrayList<>();
            for (int batch = 0; batch < run.batches(); batch++) {
                Vector[] vectors = new Vector[width];
                for (int column = 0; column < width; column++) {
                    vectors[column] = run.read(column, batch);
                }
                Batch read = new Batch(vectors, run.batchSize(batch));
                for (int place = 0; place < read.size(); place++) {
                    List<Value> row = read.row(place);
                    if (bytesHeld.addAndGet(bytesOf(row)) > MAX_INLINED_BYTES
                            || !row.stream().allMatch(InlinedCells::canHold)) {
                        return rows;
                    }
                    rows.add(row);
                }
            }
            return rows;
        }

        private void writeHeld() {
            if (!held.isEmpty()) {
                file().encode(ListedRun.of(held)).append();
                held.clear();
            }
        }

        @Override
        public void finish() {
            if (needsFiles) {
                writeHeld();
                file().finish();
            } else {
                small.add(this);
            }
        }
    }

    private static long bytesOf(List<Value> values) {
        return values.stream()
                .mapToLong(value -> BYTES_OF_ANY_VALUE + value.bytes().length + bytesOf(value.children()))
                .sum();
    }

    private void checkNotNull(Run run) {
        for (int column = 0; column < columns.size(); column++) {
            for (int batch = 0; !columns.get(column).nullable() && batch < run.batches(); batch++) {
                Vector vector = run.read(column, batch);
                for (int row = 0; vector.values().mayHaveNulls() && row < run.batchSize(batch); row++) {
                    if (vector.values().isNull(vector.ids()[row])) {
                        throw ColumnSpec.nullRefused(
                                columns.get(column).name(), to.table().name());
                    }
                }
            }
        }
    }

    @Override
    public void finish(long rows) {
        for (PartitionRows partition : List.copyOf(small)) {
            if (needsFiles) {
                partition.finish();
            }
            // The same key must be refused whether or not its rows are inlined.
            var _ = layout.spots().apply(partition.key);
            partition.held.forEach(row -> inlined.add(new InlinedRow(
                    row.size() > columns.size() ? row.getLast().word() : -1,
                    -1,
                    null,
                    row.subList(0, columns.size()))));
        }
        files.addAll(writers.finish());
    }

    @Override
    public void close() {
        writers.close();
    }
}
