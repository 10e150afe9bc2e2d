package dev.sluice.ducklake.read;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.model.DeleteFile;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.read.NumberedField;
import dev.sluice.parquet.read.NumberedFile;
import dev.sluice.parquet.read.NumberedScan;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Type;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Reads which places of a data file are deleted, and since when. */
public final class DeleteReader {
    private static final NumberedField POSITION = NumberedField.of(2147483645, "pos", Type.BIGINT);
    private static final int MAX_COLUMNS = 3;

    private DeleteReader() {}

    public static RoaringBitmap upTo(long snapshot, NavigableMap<Long, RoaringBitmap> history) {
        return RoaringBitmap.or(history.headMap(snapshot, true).values().iterator());
    }

    /** By snapshot, the places that it was the first to delete. */
    public static NavigableMap<Long, RoaringBitmap> history(FileState state, Lake lake) {
        NavigableMap<Long, RoaringBitmap> history = new TreeMap<>();
        state.inlinedDeletes().forEach((snapshot, places) -> history.put(snapshot, places.clone()));
        for (DeleteFile file : state.deleteFiles()) {
            switch (file.format().toLowerCase(Locale.ROOT)) {
                case "parquet" -> readParquet(file, state.file(), history, lake);
                case "puffin" -> DeletionVectors.read(file, lake.store(), history);
                default ->
                    throw SluiceException.data("The delete file "
                            + file.content().path() + " has the format " + file.format() + ", which is not supported");
            }
        }
        RoaringBitmap earlier = new RoaringBitmap();
        for (RoaringBitmap places : history.values()) {
            places.andNot(earlier);
            earlier.or(places);
        }
        history.values().removeIf(RoaringBitmap::isEmpty);
        return history;
    }

    private static void readParquet(DeleteFile file, LakeFile data, Map<Long, RoaringBitmap> into, Lake lake) {
        List<List<NumberedField>> columns = List.of(List.of(POSITION), List.of(LakeFile.SNAPSHOT_ID));
        Resources resources = new Resources(lake.resources().memory(), 1);
        try (Scan scan = new NumberedScan(
                        List.of(new Stored(file.content())),
                        columns,
                        BoundsFilter.ALL,
                        Long.BYTES,
                        lake.store(),
                        resources)
                .scan()) {
            forEachPair(scan, (position, stamp, isStamped) -> {
                if (position < 0 || position >= data.content().rows()) {
                    throw SluiceException.data(
                            "The delete file " + file.content().path() + " names a row that "
                                    + data.content().path() + " does not have. Restore it from a backup");
                }
                into.computeIfAbsent(isStamped ? stamp : file.life().begin(), _ -> new RoaringBitmap())
                        .add((int) position);
            });
        }
    }

    /** Takes the two numbers of a row. The first is -1 for NULL. */
    public interface PairConsumer {
        void accept(long first, long second, boolean hasSecond);
    }

    /** Reads a scan that starts with two BIGINT columns, on this thread. */
    public static void forEachPair(Scan scan, PairConsumer consumer) {
        ScanReader reader = scan.newReader();
        while (reader.nextMorsel() != ScanReader.NO_MORSEL) {
            for (int size = reader.nextBatch(); size > 0; size = reader.nextBatch()) {
                Vector left = reader.read(0, Rows.ALL, size);
                Vector right = reader.read(1, Rows.ALL, size);
                WordVector firsts = (WordVector) left.values();
                WordVector seconds = (WordVector) right.values();
                for (int row = 0; row < size; row++) {
                    int first = left.ids()[row];
                    int second = right.ids()[row];
                    consumer.accept(
                            firsts.isNull(first) ? -1 : firsts.words()[first],
                            seconds.words()[second],
                            !seconds.isNull(second));
                }
            }
        }
    }

    /** The places are its second column whatever that is called. A third counts only under the name of the snapshots' column. */
    private record Stored(LakeFile.Content content) implements NumberedFile {
        @Override
        public StoredFile stored() {
            return content.stored();
        }

        @Override
        public long footerBytes() {
            return content.footerBytes();
        }

        @Override
        public int find(NumberedField field, List<Candidate> columns) {
            if (columns.size() < 2 || columns.size() > MAX_COLUMNS) {
                throw SluiceException.data("The delete file " + content.path() + " has " + columns.size()
                        + " columns, and not two or three. Restore it from a backup");
            }
            return field.id() == POSITION.id()
                    ? 1
                    : columns.size() == MAX_COLUMNS && columns.getLast().name().equals(field.name()) ? 2 : -1;
        }
    }
}
