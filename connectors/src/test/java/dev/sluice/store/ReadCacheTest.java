package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.dataset.MemoryStore;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReadCacheTest {
    private final MemoryStore lake = new MemoryStore(1000);
    private final AtomicInteger reads = new AtomicInteger();
    private final ReadCache.Source counted = (file, position, into, start, length) -> {
        reads.incrementAndGet();
        lake.read(file, position, into, start, length);
    };
    private final Random random = new Random(1);

    private StoredFile newFile(String name, int length) {
        byte[] content = new byte[length];
        random.nextBytes(content);
        lake.put("s3://lake/" + name, content);
        return lake.stat("s3://lake/" + name).orElseThrow();
    }

    private void check(ReadCache cache, StoredFile file, int position, int length) {
        byte[] expected = new byte[length + 3];
        byte[] actual = new byte[length + 3];
        lake.read(file, position, expected, 2, length);
        cache.read(counted, file, position, actual, 2, length);
        assertThat(actual).isEqualTo(expected);
    }

    @Test
    void anyRangesOfChangingFilesComeBackRight() {
        ReadCache cache = new ReadCache(8000);
        StoredFile[] files = {newFile("0", 3000), newFile("1", 3000), newFile("2", 3000)};
        for (int i = 0; i < 3000; i++) {
            int chosen = random.nextInt(files.length);
            if (random.nextInt(200) == 0) {
                files[chosen] = newFile(String.valueOf(chosen), 3000);
            }
            if (random.nextInt(5) == 0) {
                cache.nextRound();
            }
            int position = 100 * random.nextInt(30);
            check(cache, files[chosen], position, 1 + random.nextInt(3000 - position));
        }
        assertThat(reads.get()).isBetween(1, 2500);
    }

    @Test
    void filesThatAreReadOnceDoNotPushOutOneThatComesBack() {
        ReadCache cache = new ReadCache(2000);
        StoredFile dimension = newFile("dimension", 1000);
        for (int round = 0; round < 10; round++) {
            cache.nextRound();
            check(cache, dimension, 0, 1000);
            check(cache, newFile("facts" + round, 1500), 0, 1500);
        }
        assertThat(reads).hasValue(11);

        cache.disable();
        check(cache, dimension, 0, 1000);
        assertThat(reads).hasValue(12);
    }
}
