package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.store.Store;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** A scan of files that a catalog lists. After the wanted columns come two more: the file's place in the list, and the row's in its file. */
public final class NumberedScan {
    private final ParquetScan scan;

    /**
     * @param paths for each wanted column, a column of the table and then the struct fields that lead to it
     * @param bytesPerRow about how many stored bytes those take together
     */
    public NumberedScan(
            List<? extends NumberedFile> files,
            List<List<NumberedField>> paths,
            BoundsFilter bounds,
            double bytesPerRow,
            Store store,
            Resources resources) {
        NumberedColumns columns = new NumberedColumns(paths, files);
        FooterReader footers = new FooterReader(store, false, resources.memory().limit());
        List<DataFile> listed = new ArrayList<>();
        int longestTail = 1;
        for (NumberedFile file : files) {
            listed.add(new DataFile(
                    file.stored().path(), file.stored(), List.of(Value.ofWord(Type.BIGINT, listed.size()))));
            longestTail = Math.max(longestTail, tailOf(file));
        }
        FilePlanner planner = new FilePlanner(
                file -> {
                    columns.fileOf(file).prepare();
                    return footers.read(file, tailOf(columns.fileOf(file)));
                },
                longestTail,
                columns,
                bounds,
                new LookupCredit(),
                new LookupCredit());
        int workers = ReaderBudget.workers(paths.size(), bytesPerRow, resources);
        scan = new ParquetScan(listed, planner, store, new Resources(resources.memory(), workers));
    }

    private static int tailOf(NumberedFile file) {
        return file.footerBytes() <= 0
                ? FooterReader.FIRST_GUESS_BYTES
                : (int) Math.min(file.footerBytes() + FooterReader.TRAILER_BYTES, 1 << 24);
    }

    public Scan scan() {
        return scan;
    }

    /** How many morsels there were, once all are claimed. */
    public OptionalInt morsels() {
        return scan.morsels();
    }
}
