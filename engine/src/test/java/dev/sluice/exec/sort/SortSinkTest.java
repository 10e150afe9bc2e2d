package dev.sluice.exec.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Source;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Field;
import dev.sluice.type.Intervals;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.SelectedVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SortSinkTest {
    private static final List<Type> KEY_TYPES = List.of(
            Type.BIGINT,
            Type.DOUBLE,
            Type.HUGEINT,
            Type.INTERVAL,
            Type.VARCHAR,
            Type.BLOB,
            Type.list(Type.BIGINT),
            Type.struct(List.of(new Field("a", Type.DOUBLE), new Field("b", Type.VARCHAR))));
    private static final double[] DOUBLES = {
        0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1), Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    @Property(seed = "11", tries = 120)
    void agreesWithAStableSortOfValues(@ForAll long seed) {
        Random random = new Random(seed);
        int rows = random.nextInt(List.of(4, 100, 3000, 40_000).get(random.nextInt(4)));
        List<Type> types = new ArrayList<>();
        List<Value[]> columns = new ArrayList<>();
        List<SortColumn> keys = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            Type type = KEY_TYPES.get(random.nextInt(KEY_TYPES.size()));
            keys.addFirst(new SortColumn(types.size(), random.nextBoolean(), random.nextBoolean()));
            types.add(type);
            columns.add(column(type, rows, random));
        }
        long limit =
                List.of(SortSpec.NO_LIMIT, SortSpec.NO_LIMIT, 1L, 50L, 9000L).get(random.nextInt(5));
        // The small budget makes runs and ranges short, and takes several passes to merge them.
        MemoryPool pool = new MemoryPool(random.nextBoolean() ? 1 << 30 : 4 << 20);
        int morselRows = 1 + random.nextInt(5000);

        List<Integer> sorted = new ArrayList<>();
        List<Type> numbered =
                Stream.concat(types.stream(), Stream.of(Type.BIGINT)).toList();
        try (MemoryAccount memory = pool.open("a test")) {
            SortSink sink = new SortSink(new SortSpec(numbered, keys, limit, SortSpec.NO_GROUPS, 4, memory));
            fill(sink, 1 + random.nextInt(4), rows, morselRows, (first, size) -> {
                Vector[] vectors = new Vector[numbered.size()];
                for (int c = 0; c < types.size(); c++) {
                    vectors[c] = vector(types.get(c), columns.get(c), first, size);
                }
                vectors[types.size()] = words(first, size, row -> row);
                return vectors;
            });
            for (List<Value> row : read(sink)) {
                int number = (int) row.getLast().word();
                assertThat(row.subList(0, types.size()))
                        .isEqualTo(
                                columns.stream().map(column -> column[number]).toList());
                sorted.add(number);
            }
        }

        Comparator<Integer> order = (_, _) -> 0;
        for (SortColumn key : keys) {
            Comparator<Value> present = Ordering::compare;
            Comparator<Value> byNull = Comparator.comparing(value -> value.isNull() != key.nullsFirst());
            order = order.thenComparing(
                    row -> columns.get(key.column())[row],
                    byNull.thenComparing(key.descending() ? present.reversed() : present));
        }
        assertThat(sorted)
                .isEqualTo(IntStream.range(0, rows)
                        .boxed()
                        .sorted(order)
                        .limit(limit)
                        .toList());
        assertThat(pool.used()).isZero();
    }

    @Test
    void aKeyThatAllRowsShareIsStillSplitAmongWorkers() {
        SortSink sink = numbers(SortSpec.NO_LIMIT, new MemoryPool(1 << 30), 300_000, _ -> 7);
        List<List<List<Value>>> morsels = readMorsels(sink);
        assertThat(morsels).hasSizeGreaterThan(3);
        assertThat(morsels.stream()
                        .flatMap(List::stream)
                        .mapToLong(row -> row.getLast().word())
                        .toArray())
                .isEqualTo(LongStream.range(0, 300_000).toArray());
    }

    @Test
    void aLimitKeepsMemoryFlatEvenWhenEveryRowDisplacesAnother() {
        for (long limit : new long[] {3, 20_000}) {
            // The rows take four times the budget.
            SortSink sink = numbers(limit, new MemoryPool(16 << 20), 3_000_000, row -> -row);
            assertThat(read(sink).stream().map(row -> row.getLast().word()).toList())
                    .isEqualTo(LongStream.range(0, limit)
                            .mapToObj(i -> 2_999_999 - i)
                            .toList());
        }
    }

    @Test
    void mergesSeveralFullRunsOfEachWorker() {
        int rows = 2_500_000;
        // Multiplying by a prime shuffles the numbers below the row count.
        SortSink sink = numbers(SortSpec.NO_LIMIT, new MemoryPool(1 << 30), rows, row -> row * 1_000_003L % rows);
        LongStream.Builder keys = LongStream.builder();
        Source.Reader reader = sink.newReader();
        while (reader.nextMorsel() != Source.Reader.NO_MORSEL) {
            reader.readMorsel(batch -> IntStream.range(0, batch.size())
                    .forEach(row -> keys.add(batch.column(0).get(row).word())));
        }
        assertThat(Arrays.mismatch(
                        keys.build().toArray(), LongStream.range(0, rows).toArray()))
                .isEqualTo(-1);
    }

    @Test
    void spillsAndMergesInSeveralPassesWithOrWithoutAHugeLimit() {
        int rows = 600_000;
        for (long limit : new long[] {SortSpec.NO_LIMIT, 250_000}) {
            MemoryPool pool = new MemoryPool(2 << 20);
            SortSink sink = numbers(limit, pool, rows, row -> row * 1_000_003L % rows);
            assertThat(read(sink).stream()
                            .mapToLong(row -> row.getFirst().word())
                            .toArray())
                    .isEqualTo(LongStream.range(0, rows).limit(limit).toArray());
            assertThat(pool.spillSpace().written()).isPositive();
        }
    }

    @Test
    void noGroupSpansMorselsWhateverItsSize() {
        // Half of the rows are in one group, a quarter in groups of thousands, and the rest in tiny ones.
        IntToLongFunction keyOf = row -> row % 2 == 0 ? 50_000 : row % 4 == 1 ? row % 31 * 1000L : row * 7L % 100_003;
        List<List<List<Value>>> morsels =
                readMorsels(numbers(SortSpec.NO_LIMIT, 1, new MemoryPool(4 << 20), 400_000, keyOf));

        assertThat(morsels).hasSizeGreaterThan(10);
        assertThat(morsels.stream()
                        .flatMap(rows ->
                                rows.stream().map(row -> row.getFirst().word()).distinct())
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(morsels.stream().mapToInt(List::size).sum()).isEqualTo(400_000);
    }

    @Test
    void aLimitOfZeroGivesNoRows() {
        SortSink sink = numbers(0, new MemoryPool(1 << 20), 10, row -> row);
        assertThat(read(sink)).isEmpty();
    }

    @Test
    void longCommonPrefixesDoNotOverflowTheStack() {
        String prefix = "x".repeat(1 << 20);
        Value[] values = Stream.of("b", "", "a", "b")
                .map(end -> Value.ofText(prefix + end))
                .toArray(Value[]::new);
        MemoryAccount memory = new MemoryPool(1 << 30).open("a test");
        RowBuffer buffer = new RowBuffer(List.of(Type.VARCHAR), memory);
        buffer.append(new Batch(new Vector[] {vector(Type.VARCHAR, values, 0, 4)}, 4));

        int[] order = new RowSorter(List.of(new SortColumn(0, false, false)), memory).order(buffer);

        assertThat(order).startsWith(1, 2, 0, 3);
    }

    private static SortSink numbers(long limit, MemoryPool pool, int rows, IntToLongFunction keyOf) {
        return numbers(limit, SortSpec.NO_GROUPS, pool, rows, keyOf);
    }

    private static SortSink numbers(long limit, int groupKeys, MemoryPool pool, int rows, IntToLongFunction keyOf) {
        SortSink sink = new SortSink(new SortSpec(
                List.of(Type.BIGINT, Type.BIGINT),
                List.of(new SortColumn(0, false, false)),
                limit,
                groupKeys,
                2,
                pool.open("a test")));
        fill(sink, 2, rows, 10_000, (first, size) ->
                new Vector[] {words(first, size, keyOf), words(first, size, row -> row)});
        return sink;
    }

    /** Deals the morsels out to the workers in turn. */
    private static void fill(
            SortSink sink, int threads, int rows, int morselRows, BiFunction<Integer, Integer, Vector[]> batchAt) {
        Workers workers = new Workers(threads);
        workers.forEach(threads, worker -> {
            Receiver receiver = sink.newReceiver();
            for (int morsel = worker; morsel * morselRows < rows; morsel += threads) {
                receiver.beginMorsel(morsel);
                int end = Math.min(rows, (morsel + 1) * morselRows);
                for (int first = morsel * morselRows; first < end; first += Batch.MAX_ROWS) {
                    int size = Math.min(Batch.MAX_ROWS, end - first);
                    receiver.accept(new Batch(batchAt.apply(first, size), size));
                }
                receiver.endMorsel();
            }
            receiver.finish();
        });
        sink.finish(workers);
    }

    private static List<List<Value>> read(SortSink sink) {
        return readMorsels(sink).stream().flatMap(List::stream).toList();
    }

    private static List<List<List<Value>>> readMorsels(SortSink sink) {
        Map<Integer, List<List<Value>>> morsels = Collections.synchronizedMap(new TreeMap<>());
        new Workers(2).runOnAll(() -> {
            Source.Reader reader = sink.newReader();
            for (int morsel = reader.nextMorsel(); morsel != Source.Reader.NO_MORSEL; morsel = reader.nextMorsel()) {
                List<List<Value>> rows = new ArrayList<>();
                reader.readMorsel(batch -> IntStream.range(0, batch.size()).forEach(row -> rows.add(batch.row(row))));
                morsels.put(morsel, rows);
            }
        });
        return List.copyOf(morsels.values());
    }

    private static Vector words(int first, int size, IntToLongFunction wordOf) {
        WordVector vector = new WordVector(Type.BIGINT, size);
        Arrays.setAll(vector.words(), i -> wordOf.applyAsLong(first + i));
        return vector;
    }

    /** Stored backwards, so that a loop which forgets the ids is found out. */
    private static Vector vector(Type type, Value[] values, int first, int size) {
        FlatVector flat = FlatVector.allocate(type, size);
        int[] ids = new int[size];
        for (int i = 0; i < size; i++) {
            ids[i] = size - 1 - i;
            flat.set(ids[i], values[first + i]);
        }
        return new SelectedVector(flat, ids);
    }

    private static Value[] column(Type type, int rows, Random random) {
        int bits = List.of(2, 20, 63, 64).get(random.nextInt(4));
        Value[] distinct = new Value[List.of(1, 5, 300, 20_000).get(random.nextInt(4)) % (rows + 1) + 1];
        Arrays.setAll(distinct, _ -> value(type, bits, random));
        double nullShare = List.of(0.0, 0.0, 0.01, 0.5, 1.0).get(random.nextInt(5));
        Value[] column = new Value[rows];
        Arrays.setAll(
                column,
                _ -> random.nextDouble() < nullShare ? Value.ofNull(type) : distinct[random.nextInt(distinct.length)]);
        if (random.nextInt(5) == 0) {
            Arrays.sort(column, Ordering::compare);
        }
        return column;
    }

    private static Value value(Type type, int bits, Random random) {
        long word = random.nextLong() >> (Long.SIZE - bits);
        return switch (type.id()) {
            case DOUBLE ->
                Value.ofDouble(type, random.nextInt(4) == 0 ? DOUBLES[random.nextInt(DOUBLES.length)] : word / 3.0);
            case HUGEINT -> Value.ofWide(type, bits == Long.SIZE ? random.nextInt(3) - 1L : word >> 63, word);
            case INTERVAL ->
                Value.ofWide(
                        type,
                        Intervals.high(random.nextInt(3) - 1, 30 * (random.nextInt(3) - 1)),
                        word / 4 + random.nextInt(2) * Intervals.MICROS_PER_DAY);
            case VARCHAR -> Value.ofText("https://example.org/ü/".substring(0, random.nextInt(23)) + word);
            case BLOB -> {
                byte[] bytes = new byte[random.nextInt(24)];
                for (int i = 0; i < bytes.length; i++) {
                    bytes[i] = (byte) (random.nextInt(8) == 0 ? -1 : 0);
                }
                yield Value.ofBytes(type, bytes);
            }
            case LIST ->
                Value.ofChildren(type, Collections.nCopies(random.nextInt(3), value(type.element(), bits, random)));
            case STRUCT ->
                Value.ofChildren(
                        type,
                        type.fields().stream()
                                .map(field -> value(field.type(), bits, random))
                                .toList());
            default -> Value.ofWord(type, word);
        };
    }
}
