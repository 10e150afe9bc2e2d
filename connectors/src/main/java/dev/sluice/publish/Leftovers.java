package dev.sluice.publish;

import dev.sluice.dataset.Change;
import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Files that no reader sees and nothing needs. */
final class Leftovers {
    private Leftovers() {}

    /** A record's staged files, and the notes of its uploads. */
    static List<String> of(Change change) {
        List<String> paths = new ArrayList<>();
        for (StagedFile add : change.adds()) {
            paths.add(add.stored().path());
            if (add.upload() != null) {
                paths.add(UploadNote.pathFor(add));
            }
        }
        return paths;
    }

    static void delete(Store store, List<String> paths) {
        if (!paths.isEmpty()) {
            clear("Staged files", () -> store.delete(paths));
        }
    }

    /** Works on an interrupted thread too. A failure is only logged, lest it hide how the job ended, and gives false. */
    static boolean clear(String what, Runnable work) {
        try {
            return Parallel.await(Parallel.start(() -> {
                work.run();
                return true;
            }));
        } catch (SluiceException e) {
            LoggerFactory.getLogger(Leftovers.class).warn("{} are left behind: {}", what, e.getMessage());
            return false;
        }
    }
}
