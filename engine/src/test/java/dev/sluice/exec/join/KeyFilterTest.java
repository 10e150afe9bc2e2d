package dev.sluice.exec.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spool.RowSpool;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyFilterTest {
    @Test
    void boundsAreRuledOutOnlyWithoutAKeyAndAlwaysInAWideGap() {
        Random random = new Random(1);
        for (long gap : List.of(50_000L, 1L << 30, 1L << 61)) {
            long[] keys = LongStream.range(0, 30_000)
                    .map(i -> (i % 3 - 1) * gap + random.nextInt(20_000))
                    .toArray();
            KeyFilter filter = filterOf(keys);
            Arrays.sort(keys);
            for (int i = 0; i < 5000; i++) {
                long low = keys[random.nextInt(keys.length)] + random.nextInt(7) - 3;
                long high = low + random.nextInt(i % 2 == 0 ? 3 : 200);
                int found = Arrays.binarySearch(keys, low);
                boolean holdsKey = found >= 0 || (-found - 1 < keys.length && keys[-found - 1] <= high);
                assertThat(filter.mayMatch(bounds(low, high)) || !holdsKey).isTrue();
            }
            assertThat(filter.mayMatch(bounds(20_000, gap - 1))).isFalse();
            assertThat(filter.mayMatch(bounds(20_000 - gap, -1))).isFalse();
            assertThat(filter.mayMatch(bounds(Long.MIN_VALUE, Long.MAX_VALUE))).isTrue();
            assertThat(filter.mayMatch(ColumnBounds.UNKNOWN)).isTrue();
        }
    }

    private static ColumnBounds bounds(long low, long high) {
        return new ColumnBounds(Value.ofWord(Type.BIGINT, low), Value.ofWord(Type.BIGINT, high), false, true);
    }

    private static KeyFilter filterOf(long[] keys) {
        MemoryAccount memory = new MemoryPool(1 << 28).open("a test");
        RowSpool build = new RowSpool(List.of(Type.BIGINT), memory);
        WordVector batch = new WordVector(Type.BIGINT, 1000);
        for (int first = 0; first < keys.length; first += 1000) {
            System.arraycopy(keys, first, batch.words(), 0, 1000);
            build.append(new Batch(new Vector[] {batch}, 1000));
        }
        build.seal();
        KeyFilter filter = new KeyFilter(0, Type.BIGINT, false);
        filter.learn(build, memory);
        return filter;
    }
}
