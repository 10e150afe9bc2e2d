package dev.sluice.output;

import dev.sluice.store.Listing;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A folder in the staging area that another program fills. Like staged files, it is swept once its attempt is dead.
 *
 * @param markerPath the file that changes for as long as the attempt is alive
 * @param leasePeriod the marker changes several times in each
 */
public record WorkFolder(Store store, String path, String markerPath, Duration leasePeriod) {
    /** How the names of such folders end. */
    public static final String SUFFIX = ".work/";

    /** All that is below a folder, with the empty objects that some programs put at folders' own paths. */
    public static List<StoredFile> list(Store store, String folder) {
        Listing page = store.list(folder, true, "");
        List<StoredFile> files = new ArrayList<>(page.files());
        while (page.truncated()) {
            page = store.list(folder, true, files.getLast().path());
            files.addAll(page.files());
        }
        return files;
    }

    /** Deletes a folder with all that is in it, and tells how many files that was. */
    public static int delete(Store store, String folder) {
        List<String> paths = list(store, folder).stream().map(StoredFile::path).toList();
        store.delete(paths);
        store.discardUnfinished(folder);
        return paths.size();
    }
}
