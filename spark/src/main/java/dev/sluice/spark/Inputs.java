package dev.sluice.spark;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.exec.QueryRunner;
import dev.sluice.memory.MemoryPool;
import dev.sluice.output.OutputFiles;
import dev.sluice.parquet.write.ParquetCopyTarget;
import dev.sluice.parquet.write.WriteOptions;
import dev.sluice.plan.Plan;
import dev.sluice.spark.translate.Translator;
import dev.sluice.spark.translate.View;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.spi.ScanReport;
import dev.sluice.store.OutputFile;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The files that Spark reads for one COPY. */
final class Inputs {
    private final Store store;
    private final Resources resources;
    private final List<View> views = new ArrayList<>();
    private final List<ScanReport> reports;

    /** Writes into the folder the rows that only Sluice can read. */
    Inputs(Translator sql, Store store, String folder, Resources resources) {
        this.store = store;
        this.resources = resources;
        reports = new ArrayList<>(sql.reports());
        for (View view : sql.views()) {
            Plan rows = view.localRows();
            views.add(
                    rows == null
                            ? view
                            : view.withFiles(List.of(write(rows, view.stored(), folder + view.name() + ".parquet"))));
        }
    }

    private StoredFile write(Plan rows, List<Field> columns, String path) {
        QueryRunner runner = new QueryRunner(resources, false, true);
        WriteOptions options = new WriteOptions(new CopyCall(path, columns, Map.of()));
        try (CopyTarget target =
                new ParquetCopyTarget(options, new OneFile(store, path, resources.memory()), resources)) {
            runner.copy(rows, target);
        }
        reports.addAll(runner.measurements().scans());
        return store.stat(path).orElseThrow(() -> changed(path));
    }

    List<View> views() {
        return views;
    }

    List<ScanReport> reports() {
        return reports;
    }

    /** Spark reads by path. If each file still has its pinned version afterwards, that is the one that Spark read. */
    void checkUnchanged() {
        List<StoredFile> files = views.stream()
                .flatMap(view -> view.files().stream())
                .map(View.File::stored)
                .distinct()
                .toList();
        Parallel.forEach(files, file -> {
            if (store.stat(file.path())
                    .filter(now -> now.etag().equals(file.etag()))
                    .isEmpty()) {
                throw changed(file.path());
            }
        });
    }

    private static SluiceException changed(String path) {
        return new SluiceException(
                ErrorKind.TRY_AGAIN,
                path + " changed or vanished while Spark was reading its input. Run the job again");
    }

    private record OneFile(Store store, String description, MemoryPool memory) implements OutputFiles {
        @Override
        public OutputFile create(List<Value> partition) {
            return store.create(description, memory);
        }

        @Override
        public void finish(long rows) {}

        @Override
        public void close() {}
    }
}
