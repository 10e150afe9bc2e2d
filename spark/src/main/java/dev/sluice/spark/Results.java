package dev.sluice.spark;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.output.WorkFolder;
import dev.sluice.parquet.read.Pins;
import dev.sluice.spi.Resources;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The files that Spark wrote for one COPY, in the order of their rows. None is empty.
 *
 * @param folder above the files and their partitions' folders
 */
record Results(Store store, String folder, List<StoredFile> files, long rows) {
    /** The folder may also hold the files of tasks that failed, which are not among the committed ones. */
    static Results find(Store store, String folder, List<String> committed, Resources resources) {
        Map<String, StoredFile> found =
                WorkFolder.list(store, folder).stream().collect(Collectors.toMap(StoredFile::path, file -> file));
        List<StoredFile> all = new ArrayList<>();
        for (String name : committed) {
            StoredFile file = found.get(folder + name);
            if (file == null) {
                throw new SluiceException(
                        ErrorKind.TRY_AGAIN,
                        "Spark wrote " + folder + name
                                + ", but it is not there. A local destination must be on a file system that all executors share with Sluice");
            }
            all.add(file);
        }
        List<Long> counts = Parallel.map(all, file -> Pins.rowsIn(file, store, resources));
        long rows = counts.stream().mapToLong(Long::longValue).sum();
        List<StoredFile> filled = IntStream.range(0, all.size())
                .filter(i -> counts.get(i) > 0)
                .mapToObj(all::get)
                .toList();
        return new Results(store, folder, filled, rows);
    }
}
