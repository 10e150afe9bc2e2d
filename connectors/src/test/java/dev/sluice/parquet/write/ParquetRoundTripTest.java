package dev.sluice.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.store.Store;
import dev.sluice.store.Stores;
import dev.sluice.testkit.DuckDb;
import dev.sluice.type.Field;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** DuckDB and parquet-java read what was written. */
class ParquetRoundTripTest {
    private static final DuckDb DUCK = new DuckDb();

    @TempDir
    Path folder;

    @AfterAll
    static void closeDuckDb() {
        DUCK.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, 48);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomColumnsComeBackWithRightStatistics(int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        int rows = 1 + random.nextInt(List.of(40, 3000, 25_000).get(seed % 3));
        List<Value[]> columns = IntStream.range(0, 5)
                .mapToObj(i -> RandomColumns.TYPES.get((seed * 5 + i) % RandomColumns.TYPES.size()))
                .map(type -> RandomColumns.column(type, rows, random))
                .toList();
        String codec = List.of("snappy", "zstd", "gzip", "uncompressed").get(seed % 4);

        ParquetJava file = roundTrip(columns, codec, Math.ceilDiv(rows, 1 + random.nextInt(3)), random);

        assertThat(file.chunk(0, 0).getCodec().name()).isEqualToIgnoringCase(codec);
    }

    @Test
    void oneRowOfEveryTypeKeepsItsTypeInACompleteFooter() {
        Random random = new Random(1);
        ParquetJava file = roundTrip(
                RandomColumns.TYPES.stream()
                        .map(type -> new Value[] {RandomColumns.value(type, random)})
                        .toList(),
                "snappy",
                1,
                random);

        assertThat(DUCK.query("FROM '" + path() + "'").types())
                .isEqualTo(RandomColumns.TYPES.stream()
                        .map(type -> type.id() == TypeId.HUGEINT ? "DECIMAL(38,0)" : type.toString())
                        .toList());
        assertThat(file.schema().toString())
                .contains("(TIMESTAMP(MICROS,true))", "(TIMESTAMP(MICROS,false))", "(TIME(MICROS,false))");
        assertThat(DUCK.rows("SELECT num_rows, num_row_groups, format_version, created_by LIKE 'sluice version %',"
                        + " len(column_orders) FROM parquet_file_metadata('" + path() + "')"))
                .containsExactly(List.of("1", "1", "1", "true", "" + RandomColumns.TYPES.size()));
        long bytes = file.rowGroups().getFirst().getCompressedSize();
        assertThat(DUCK.rows("SELECT DISTINCT row_group_compressed_bytes, encodings, total_uncompressed_size > 0"
                        + " FROM parquet_metadata('" + path() + "')"))
                .containsExactly(List.of("" + bytes, "RLE, PLAIN", "true"));
    }

    @Test
    void pyarrowReadsOneRowOfEveryTypeAsTheOthersDo() throws IOException, InterruptedException {
        Random random = new Random(6);
        Value[] row = RandomColumns.TYPES.stream()
                .map(type -> RandomColumns.value(type, random))
                .toArray(Value[]::new);
        roundTrip(Stream.of(row).map(value -> new Value[] {value}).toList(), "snappy", 1, random);
        assertThat(PyArrow.firstRow(path(), RandomColumns.TYPES)).containsExactly(row);
    }

    @Test
    void chunksCrossPages() {
        Random random = new Random(2);
        int rows = 270_000;
        List<Value[]> columns = List.of(
                column(rows, row -> row % 1000 == 999 ? Value.ofNull(Type.BIGINT) : word(row * 7919L)),
                column(rows, row -> row > 262_000 && row < 263_000 ? Value.ofNull(Type.BIGINT) : word(row % 3000)),
                column(rows, row -> Value.ofText(row == 5000 ? "long".repeat(300_000) : "row " + row)));

        ParquetJava file = roundTrip(columns, "snappy", rows, random);

        assertThat(file.chunk(0, 0).getEncodingStats().getNumDataPagesEncodedAs(Encoding.PLAIN))
                .isEqualTo(3);
        assertThat(file.chunk(0, 1).getEncodingStats().getNumDataPagesEncodedAs(Encoding.RLE_DICTIONARY))
                .isEqualTo(2);
        assertThat(file.chunk(0, 2).getEncodingStats().getNumDataPagesEncodedAs(Encoding.PLAIN))
                .isEqualTo(6);
    }

    @Test
    void aDictionaryIsKeptOnlyWhereItPays() {
        int rows = 40_000;
        List<Value[]> columns = List.of(
                column(rows, row -> Value.ofText("kind " + row % 7)),
                column(rows, row -> word(row / 4)),
                column(rows, row -> word(row < 4000 ? 0 : row)),
                column(rows, row -> Value.ofText(("" + row / 2).repeat(30))));

        ParquetJava file = roundTrip(columns, "zstd", rows, new Random(3));

        assertThat(IntStream.range(0, 4).mapToObj(c -> file.chunk(0, c).hasDictionaryPage()))
                .containsExactly(true, true, false, false);
    }

    @Test
    void boundsCoverBothZerosAndAreLeftOutBesideNaN() {
        roundTrip(
                List.of(doubles(0.0, 0.0), doubles(-0.0, -0.0), doubles(2.0, Double.NaN)), "snappy", 2, new Random(4));

        assertThat(DUCK.rows("SELECT stats_min_value, stats_max_value FROM parquet_metadata('" + path() + "')"))
                .containsExactly(List.of("-0.0", "0.0"), List.of("-0.0", "0.0"), Arrays.asList(null, null));
        assertThat(DUCK.rows("SELECT c2 FROM '" + path() + "' WHERE c2 > 5")).containsExactly(List.of("nan"));
    }

    @Test
    void longStringsGetShortBoundsThatAreMarkedInexact() {
        byte[] ones = new byte[300];
        Arrays.fill(ones, (byte) -1);
        List<Value[]> columns = Stream.of(
                        Value.ofText("a".repeat(256)),
                        Value.ofText("a".repeat(257)),
                        Value.ofText("a" + "ü".repeat(200)),
                        Value.ofText("k" + Character.toString(0x10FFFF).repeat(100)),
                        Value.ofBytes(Type.BLOB, ones))
                .map(value -> new Value[] {value})
                .toList();

        ParquetJava file = roundTrip(columns, "snappy", 1, new Random(5));

        assertThat(IntStream.range(0, 4)
                        .mapToObj(c -> file.bounds(0, c, Type.VARCHAR).getLast().text()))
                .containsExactly("a".repeat(256), "a".repeat(255) + "b", "a" + "ü".repeat(126) + "ý", "l");
        assertThat(file.bounds(0, 4, Type.BLOB)).isEmpty();
        assertThat(DUCK.rows("SELECT min_is_exact, max_is_exact FROM parquet_metadata('" + path() + "') LIMIT 2"))
                .containsExactly(List.of("true", "true"), List.of("false", "false"));
    }

    private ParquetJava roundTrip(List<Value[]> columns, String codec, int groupRows, Random random) {
        List<Field> fields = IntStream.range(0, columns.size())
                .mapToObj(c -> new Field("c" + c, columns.get(c)[0].type()))
                .toList();
        int rows = columns.getFirst().length;
        MemoryPool pool = new MemoryPool(1 << 30);
        WriteOptions options =
                new WriteOptions(new CopyCall("", fields, Map.of("codec", List.of(Value.ofText(codec)))));
        try (Store store = new Stores();
                CopyTarget target =
                        new ParquetCopyTarget(options, new FolderFiles(folder, store, pool), new Resources(pool, 1))) {
            CopyTarget.Partition partition = target.open(List.of());
            for (int from = 0; from < rows; from += groupRows) {
                partition
                        .encode(RandomColumns.run(columns, from, Math.min(rows, from + groupRows), random))
                        .append();
            }
            partition.finish();
            target.finish(rows);
        }
        assertThat(pool.used()).isZero();

        ParquetJava file = ParquetJava.read(path());
        assertThat(file.rowGroups()).hasSize(Math.ceilDiv(rows, groupRows));
        for (int c = 0; c < columns.size(); c++) {
            Value[] column = columns.get(c);
            assertSame(file.column(c, fields.get(c).type()), column, "parquet-java");
            assertSame(DuckDbColumns.read(DUCK, path(), fields.get(c)), column, "DuckDB");
            for (int group = 0; group < file.rowGroups().size(); group++) {
                checkStatistics(
                        file,
                        group,
                        c,
                        Arrays.asList(column).subList(group * groupRows, Math.min(rows, (group + 1) * groupRows)));
            }
        }
        return file;
    }

    private static void assertSame(Value[] actual, Value[] expected, String reader) {
        assertThat(actual).hasSameSizeAs(expected);
        int row = Arrays.mismatch(actual, expected);
        if (row >= 0) {
            assertThat(actual[row]).as("row %d in %s", row, reader).isEqualTo(expected[row]);
        }
    }

    private static void checkStatistics(ParquetJava file, int group, int column, List<Value> values) {
        Type type = values.getFirst().type();
        List<Value> present = values.stream().filter(value -> !value.isNull()).toList();
        assertThat(file.chunk(group, column).getStatistics().getNumNulls()).isEqualTo(values.size() - present.size());
        List<Value> bounds = file.bounds(group, column, type);
        if (present.isEmpty()
                || type.id() == TypeId.INTERVAL
                || (type.isFloatingPoint() && present.stream().anyMatch(value -> Double.isNaN(value.asDouble())))) {
            assertThat(bounds).isEmpty();
            return;
        }
        Value min = Collections.min(present, Ordering::compare);
        Value max = Collections.max(present, Ordering::compare);
        boolean isMinCut = min.bytes().length > BytesBounds.MAX_LENGTH;
        boolean isMaxCut = max.bytes().length > BytesBounds.MAX_LENGTH;
        if (bounds.isEmpty()) {
            assertThat(isMaxCut).isTrue();
            assertThat(Arrays.copyOf(max.bytes(), BytesBounds.MAX_LENGTH)).containsOnly(-1);
            return;
        }
        assertThat(Integer.signum(Ordering.compare(bounds.getFirst(), min))).isEqualTo(isMinCut ? -1 : 0);
        assertThat(Integer.signum(Ordering.compare(bounds.getLast(), max))).isEqualTo(isMaxCut ? 1 : 0);
        if (type.id() == TypeId.VARCHAR) {
            assertThat(bounds).as("valid UTF-8").allMatch(bound -> bound.equals(Value.ofText(bound.text())));
        }
    }

    private Path path() {
        return folder.resolve("data.parquet");
    }

    private static Value[] column(int rows, IntFunction<Value> valueOf) {
        return IntStream.range(0, rows).mapToObj(valueOf).toArray(Value[]::new);
    }

    private static Value[] doubles(double... values) {
        return column(values.length, row -> Value.ofDouble(Type.DOUBLE, values[row]));
    }

    private static Value word(long word) {
        return Value.ofWord(Type.BIGINT, word);
    }
}
