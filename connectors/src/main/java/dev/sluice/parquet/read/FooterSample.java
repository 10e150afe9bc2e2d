package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.dataset.Parallel;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.ColumnStatistics;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.type.Field;
import dev.sluice.type.Ordering;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The few footers that a table's statistics are guessed from. Scans use them too, so none is read twice. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
final class FooterSample {
    /** Looked at in each file, evenly spread. */
    private static final int MAX_ROW_GROUPS = 8;

    /** A row group in which each value occurs this often is taken to have nearly all of its column's values. */
    private static final int SATURATING_REPEATS = 10;

    /** Of footers that had to be read early, about so many stored bytes are kept for the scan. */
    private static final long MAX_KEPT_BYTES = 2 << 20;

    private final FooterReader reader;
    private final AtomicLong keptBytes = new AtomicLong();
    private final Footer first;
    private final Map<String, Once<Footer>> requested = new ConcurrentHashMap<>();
    private final Map<String, Footer> known = new ConcurrentHashMap<>();

    FooterSample(FooterReader reader, Footer first) {
        this.reader = reader;
        this.first = first;
        known.put(first.file().stored().path(), first);
    }

    /** That of the file which the columns come from. */
    Footer first() {
        return first;
    }

    Footer footerOf(DataFile file) {
        Footer footer = known.get(file.stored().path());
        return footer != null ? footer : reader.read(file, FooterReader.guessFrom(first));
    }

    Footer readAndKeep(DataFile file) {
        Footer footer = footerOf(file);
        if (keptBytes.addAndGet(footer.tail().length) <= MAX_KEPT_BYTES) {
            known.put(file.stored().path(), footer);
        }
        return footer;
    }

    /** Reads the first, middle and last of these files, which between them bound a column that grows with the path. */
    void extend(List<DataFile> files) {
        List<DataFile> chosen = files.isEmpty()
                ? List.of()
                : IntStream.of(0, files.size() / 2, files.size() - 1)
                        .distinct()
                        .mapToObj(files::get)
                        .toList();
        Parallel.forEach(chosen, file -> {
            String path = file.stored().path();
            known.put(
                    path,
                    requested
                            .computeIfAbsent(path, _ -> new Once<>(() -> footerOf(file)))
                            .get());
        });
    }

    /** For these files, from the footers at hand. */
    TableStatistics statistics(List<DataFile> files, List<TableColumn> columns, List<Field> keys) {
        List<Footer> among = files.stream()
                .map(file -> known.get(file.stored().path()))
                .filter(Objects::nonNull)
                .toList();
        List<Footer> footers = among.isEmpty() ? List.of(first) : among;
        double rowsPerByte = (double) footers.stream()
                        .mapToLong(footer -> footer.metadata().getNum_rows())
                        .sum()
                / footers.stream()
                        .mapToLong(footer -> footer.file().stored().size())
                        .sum();
        double rows = rowsPerByte
                * files.stream().mapToLong(file -> file.stored().size()).sum();
        Map<Integer, ColumnStatistics> guessed = new HashMap<>();
        return new TableStatistics(
                rows,
                index -> guessed.computeIfAbsent(index, _ -> {
                    TableColumn column = columns.get(index);
                    return column.partitionKey()
                            ? ofKey(files, keys.indexOf(new Field(column.name(), column.type())))
                            : ofStored(footers, column, rows);
                }));
    }

    private static ColumnStatistics ofKey(List<DataFile> files, int key) {
        List<Value> values = files.stream()
                .map(file -> file.partition().get(key))
                .filter(value -> !value.isNull())
                .distinct()
                .toList();
        return between(values, values.size());
    }

    private static ColumnStatistics between(List<Value> values, double distinct) {
        return values.isEmpty()
                ? new ColumnStatistics(null, null, distinct)
                : new ColumnStatistics(
                        Collections.min(values, Ordering::compare),
                        Collections.max(values, Ordering::compare),
                        distinct);
    }

    static ColumnStatistics ofStored(List<Footer> footers, TableColumn wanted, double rows) {
        List<Value> bounds = new ArrayList<>();
        double most = 0;
        double share = 0;
        for (Footer footer : footers) {
            Shape.Leaf column = columnIn(footer, wanted);
            List<RowGroup> groups =
                    column == null ? List.of() : footer.metadata().getRow_groups();
            for (int i = 0; i < Math.min(groups.size(), MAX_ROW_GROUPS); i++) {
                RowGroup group = groups.get(
                        groups.size() <= MAX_ROW_GROUPS ? i : (int) ((groups.size() - 1L) * i / (MAX_ROW_GROUPS - 1)));
                ColumnMetaData chunk = group.getColumns().get(column.chunk()).getMeta_data();
                if (chunk == null || group.getNum_rows() == 0) {
                    continue;
                }
                ColumnBounds certain =
                        ChunkStatistics.boundsOf(footer.metadata(), column.chunk(), chunk, column.format());
                if (certain.min() != null && certain.max() != null) {
                    bounds.addAll(List.of(certain.min(), certain.max()));
                }
                double distinct = Math.min(distinctIn(chunk), (double) group.getNum_rows());
                if (distinct > most) {
                    most = distinct;
                    share = distinct / group.getNum_rows();
                }
            }
        }
        // Row groups of a sorted column have different values, however few each has.
        boolean sorted = bounds.size() > 2 && Ordering.compare(bounds.get(1), bounds.get(bounds.size() - 2)) < 0;
        return most == 0
                ? ColumnStatistics.UNKNOWN
                : between(bounds, share * SATURATING_REPEATS <= 1 && !sorted ? most : share * rows);
    }

    private static Shape.@Nullable Leaf columnIn(Footer footer, TableColumn wanted) {
        for (FileColumn column : footer.columns()) {
            if (column.name().equalsIgnoreCase(wanted.name())
                    && column.shape() instanceof Shape.Leaf leaf
                    && leaf.type().equals(wanted.type())) {
                return leaf;
            }
        }
        return null;
    }

    /** Few writers count, but most keep a dictionary as long as values repeat. */
    private static double distinctIn(ColumnMetaData chunk) {
        Statistics statistics = chunk.getStatistics();
        if (statistics != null && statistics.getDistinct_count() > 0) {
            return (double) statistics.getDistinct_count();
        }
        long dictionaryBytes = chunk.getData_page_offset() - chunk.getDictionary_page_offset();
        if (chunk.getDictionary_page_offset() <= 0
                || dictionaryBytes <= 0
                || statistics == null
                || !statistics.isSetMax_value()) {
            return Double.POSITIVE_INFINITY;
        }
        return Math.max(1, (double) dictionaryBytes / Math.max(Integer.BYTES, statistics.getMax_value().length));
    }
}
