package dev.sluice.ducklake.write;

import dev.sluice.dataset.Parallel;
import dev.sluice.ducklake.model.DeleteFile;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.read.DeleteReader;
import dev.sluice.parquet.read.NumberedField;
import dev.sluice.parquet.write.WriteOptions;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Writes the file that lists a data file's deleted rows. */
public final class DeleteWriter {

    private static final List<NumberedField> COLUMNS = List.of(
            NumberedField.of(2147483646, "file_path", Type.VARCHAR),
            NumberedField.of(2147483645, "pos", Type.BIGINT),
            LakeFile.SNAPSHOT_ID);

    private final WrittenFiles written;
    private final String folder;
    private final Resources resources;

    public DeleteWriter(WrittenFiles written, String folder, Resources resources) {
        this.written = written;
        this.folder = folder;
        this.resources = resources;
    }

    /** Does work that writes a delete file for each item, as many at a time as memory allows. Each holds some pages. */
    public <T, R> List<R> sideBySide(List<T> items, Function<T, R> work) {
        int atOnce = Math.clamp(resources.memory().limit() >> 25, 1, 32);
        return items.stream()
                .gather(Gatherers.windowFixed(atOnce))
                .flatMap(some -> Parallel.map(some, work).stream())
                .toList();
    }

    /** It names no snapshot, so it is right whichever one commits it. */
    public LakeFile.Content write(LakeFile data, RoaringBitmap places) {
        return write(data, places, null);
    }

    /** With the snapshot that deleted each row. The result's id is not set. */
    public DeleteFile writeStamped(LakeFile data, NavigableMap<Long, RoaringBitmap> history) {
        LakeFile.Content content = write(data, DeleteReader.upTo(Long.MAX_VALUE, history), history);
        return new DeleteFile(-1, content, "parquet", LakeFile.Life.spanning(history.firstKey(), history.lastKey()));
    }

    private LakeFile.Content write(
            LakeFile data, RoaringBitmap places, @Nullable NavigableMap<Long, RoaringBitmap> history) {
        Vector path = DictionaryVector.constant(Value.ofText(data.content().path()));
        Map<String, List<Value>> oneFile =
                Map.of("file_size_bytes", List.of(Value.ofWord(Type.BIGINT, WriteLayout.UNLIMITED)));
        try (ParquetFiles files = new ParquetFiles(
                COLUMNS.subList(0, history == null ? 2 : 3),
                oneFile,
                _ -> written.new NewFile(folder, true),
                "the deletes of " + data.content().path(),
                resources)) {
            CopyTarget.Partition file = files.open(List.of());
            int[] chunk = new int[Math.min(WriteOptions.DEFAULT_ROW_GROUP_ROWS, places.getCardinality())];
            WordVector words = new WordVector(Type.BIGINT, Batch.MAX_ROWS);
            for (BatchIterator chunks = places.getBatchIterator(); chunks.hasNext(); ) {
                int size = chunks.nextBatch(chunk);
                long[] stamps = history == null ? new long[0] : stampsOf(chunk, size, history);
                file.encode(new ListedRun(size, (column, first, count) -> {
                            for (int i = 0; column > 0 && i < count; i++) {
                                words.words()[i] = column == 1 ? chunk[first + i] : stamps[first + i];
                            }
                            return column == 0 ? path : words;
                        }))
                        .append();
            }
            file.finish();
            return LakeFile.Content.of(files.finish().getFirst().summary());
        }
    }

    private static long[] stampsOf(int[] places, int count, NavigableMap<Long, RoaringBitmap> history) {
        long[] stamps = new long[count];
        history.forEach((snapshot, deleted) -> {
            PeekableIntIterator own = deleted.getIntIterator();
            own.advanceIfNeeded(places[0]);
            while (own.hasNext() && own.peekNext() <= places[count - 1]) {
                stamps[Arrays.binarySearch(places, 0, count, own.next())] = snapshot;
            }
        });
        return stamps;
    }
}
