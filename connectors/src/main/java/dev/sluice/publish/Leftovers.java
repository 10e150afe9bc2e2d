package dev.sluice.publish;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Files that no reader sees and nothing needs. */
final class Leftovers {
    private Leftovers() {}

    /** Works on an interrupted thread too. A failure is only logged, lest it hide how the job ended. */
    static void delete(Store store, List<String> paths) {
        if (paths.isEmpty()) {
            return;
        }
        try {
            Parallel.await(Parallel.start(() -> {
                store.delete(paths);
                return true;
            }));
        } catch (SluiceException e) {
            LoggerFactory.getLogger(Leftovers.class).warn("Staged files are left behind: {}", e.getMessage());
        }
    }
}
