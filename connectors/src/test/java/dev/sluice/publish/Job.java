package dev.sluice.publish;

import dev.sluice.dataset.Datasets;
import dev.sluice.dataset.FolderCache;
import dev.sluice.dataset.HiveOptions;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.output.OutputFiles;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.store.OutputFile;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;

/** One run of a job, whose files each hold one word in place of rows. */
final class Job {
    static final Duration LEASE = Duration.ofSeconds(10);
    static final MemoryPool MEMORY = new MemoryPool(256 << 20);

    static final List<Field> DAY = List.of(new Field("d", Type.INTEGER));

    final Transaction transaction;
    private final Store store;
    private final Datasets datasets;

    Job(Store store) {
        this(store, LEASE);
    }

    Job(Store store, Duration lease) {
        this(store, settings(lease));
    }

    static PublishSettings settings(Duration lease) {
        return new PublishSettings(
                lease, "", false, () -> false, PublishSettings.DEFAULT.largeFileBytes(), Series.NONE);
    }

    Job(Store store, PublishSettings settings) {
        this.store = store;
        datasets = new Datasets(store, settings.series().listings());
        transaction = new Transaction(store, datasets, settings);
    }

    static Destination byDay(String path, WriteMode mode) {
        return new Destination(path, DAY, mode, null, null, DataFormat.PARQUET);
    }

    static Destination daysWhere(String path, LongPredicate day) {
        return new Destination(
                path,
                DAY,
                WriteMode.REPLACE_WHERE,
                values -> values.isEmpty() || day.test(values.getFirst().word()),
                null,
                DataFormat.PARQUET);
    }

    static Destination whole(String path, WriteMode mode) {
        return new Destination(path, List.of(), mode, null, null, DataFormat.PARQUET);
    }

    static void put(Store store, String path, String word) {
        Parallel.await(write(store.create(path, MEMORY), word));
    }

    static CompletableFuture<StoredFile> write(OutputFile file, String word) {
        try (file) {
            byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
            file.write(bytes, 0, bytes.length);
            return file.finish();
        }
    }

    /** Writes {@code <word><day>} to each day's partition. */
    Job copy(Destination destination, String word, int... days) {
        Map<List<Value>, String> files = new LinkedHashMap<>();
        for (int day : days) {
            files.put(List.of(Value.ofWord(Type.INTEGER, day)), word + day);
        }
        return copy(destination, files);
    }

    Job copyWhole(Destination destination, String word) {
        return copy(destination, Map.of(List.of(), word));
    }

    Job copy(Destination destination, Map<List<Value>, String> files) {
        if (transaction.skips(destination)) {
            return this;
        }
        try (OutputFiles output = transaction.stage(destination, false, MEMORY)) {
            output.start(_ -> {});
            files.forEach((partition, word) -> Parallel.await(write(output.create(partition), word)));
            output.finish(files.size());
        } catch (SluiceException e) {
            transaction.abort();
            throw e;
        }
        return this;
    }

    List<Published> commit() {
        List<Published> outcomes = new ArrayList<>();
        transaction.commit(outcomes::add);
        return outcomes;
    }

    /** The words in the files, sorted. */
    List<String> read(String pattern) {
        return read(pattern, PartitionFilter.ALL);
    }

    List<String> read(String pattern, PartitionFilter filter) {
        return datasets.open(List.of(pattern), HiveOptions.DETECT, filter).files(filter).stream()
                .map(file -> wordIn(store, file.stored()))
                .sorted()
                .toList();
    }

    /** What a tool that knows no head finds in the Parquet files under a folder. */
    static List<String> readAsOthers(Store store, String folder) {
        return new FolderCache(store)
                .walk(folder, all -> all).stream()
                        .filter(file -> file.path().endsWith(".parquet"))
                        .map(file -> wordIn(store, file))
                        .sorted()
                        .toList();
    }

    private static String wordIn(Store store, StoredFile file) {
        byte[] bytes = new byte[(int) file.size()];
        store.read(file, 0, bytes, 0, bytes.length);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
