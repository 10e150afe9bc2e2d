package dev.sluice.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.memory.MemoryPool;
import dev.sluice.type.Intervals;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.RandomColumns;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static final List<Type> TYPES = List.of(Type.BIGINT, Type.BIGINT, Type.HUGEINT, Type.VARCHAR);
    private static final long[] CENTRES = {0, -1000, 1L << 40, Long.MIN_VALUE, Long.MAX_VALUE - 500};

    /** Ranges drift and jump, so that tables pass from arrays to packed and to wide hashing, and back. */
    @Property(tries = 60, seed = "2")
    void numbersKeysAsAMapWould(@ForAll long seed) {
        Random random = new Random(seed);
        List<Type> types = random.ints(random.nextInt(4), 0, TYPES.size())
                .mapToObj(TYPES::get)
                .toList();
        MemoryPool pool = new MemoryPool(1L << 30);
        KeyTable table = new KeyTable(types, pool.open("a test"));
        Map<List<Value>, Integer> expected = new LinkedHashMap<>();
        int[] ids = new int[Batch.MAX_ROWS];
        long centre = CENTRES[random.nextInt(CENTRES.length)];
        int spreadBits = 1 + random.nextInt(24);
        for (int batches = random.nextInt(20); batches > 0; batches--) {
            centre = random.nextInt(30) == 0 ? random.nextLong() : centre + random.nextInt(-3000, 3000);
            Batch batch = batch(random, types, centre, spreadBits);
            int before = expected.size();
            int added = table.add(batch.columns(), batch.size(), ids);
            for (int row = 0; row < batch.size(); row++) {
                assertThat(ids[row]).isEqualTo(expected.computeIfAbsent(batch.row(row), _ -> expected.size()));
            }
            assertThat(added).isEqualTo(expected.size() - before);
        }

        Batch probe = batch(random, types, centre, spreadBits + 1);
        table.newFinder().find(probe.columns(), probe.size(), ids);
        for (int row = 0; row < probe.size(); row++) {
            assertThat(ids[row]).isEqualTo(expected.getOrDefault(probe.row(row), KeyTable.NOT_FOUND));
        }
        assertThat(keysOf(table)).isEqualTo(List.copyOf(expected.keySet()));
        table.clear();
        assertThat(pool.used()).isZero();
    }

    @Test
    void valuesThatSqlCallsEqualAreOneKey() {
        assertThat(distinct(Stream.of(0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1))
                        .map(value -> Value.ofDouble(Type.DOUBLE, value))
                        .toList()))
                .hasSize(2);

        Value fortyFiveDays = Value.ofWide(Type.INTERVAL, Intervals.high(0, 45), 0);
        Value monthAndAHalf = Value.ofWide(Type.INTERVAL, Intervals.high(1, 14), Intervals.MICROS_PER_DAY);
        assertThat(distinct(List.of(fortyFiveDays, monthAndAHalf))).containsExactly(List.of(fortyFiveDays));
    }

    @Property(tries = 10, seed = "3")
    void equalKeysFallInOnePartitionWhateverTheirForm(@ForAll long seed) {
        Random random = new Random(seed);
        Map<List<Value>, Integer> partitions = new HashMap<>();
        for (int i = 0; i < 8; i++) {
            Batch batch = batch(random, TYPES, 2, 2);
            AtomicInteger seen = new AtomicInteger();
            new HashPartitioner(TYPES, TYPES.size(), 4, 0).split(batch, (partition, rows) -> {
                for (int row = 0; row < rows.size(); row++) {
                    assertThat(partitions.computeIfAbsent(rows.row(row), _ -> partition))
                            .isEqualTo(partition);
                }
                seen.addAndGet(rows.size());
            });
            assertThat(seen).hasValue(batch.size());
        }
    }

    private static Batch batch(Random random, List<Type> types, long centre, int spreadBits) {
        int size = 1 + random.nextInt(Batch.MAX_ROWS);
        RandomColumns columns = new RandomColumns(random);
        double nullShare = random.nextInt(10) == 0 ? 0.2 : 0;
        return new Batch(
                types.stream()
                        .map(type -> columns.vector(type, size, centre, 1L << spreadBits, nullShare))
                        .toArray(Vector[]::new),
                size);
    }

    private static List<List<Value>> distinct(List<Value> values) {
        FlatVector vector = FlatVector.allocate(values.getFirst().type());
        IntStream.range(0, values.size()).forEach(i -> vector.set(i, values.get(i)));
        KeyTable table = new KeyTable(List.of(vector.type()), new MemoryPool(1 << 20).open("a test"));
        table.add(new Vector[] {vector}, values.size(), new int[Batch.MAX_ROWS]);
        return keysOf(table);
    }

    private static List<List<Value>> keysOf(KeyTable table) {
        List<List<Value>> keys = new ArrayList<>();
        KeyTable.Reader reader = table.newReader();
        while (keys.size() < table.size()) {
            Batch batch = reader.read(keys.size(), Math.min(Batch.MAX_ROWS, table.size() - keys.size()));
            IntStream.range(0, batch.size()).mapToObj(batch::row).forEach(keys::add);
        }
        return keys;
    }
}
