package dev.sluice.publish;

import dev.sluice.dataset.ReadLog;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replacing one file is atomic in every store, so it needs no head and no lease. */
final class FilePromotion implements Promotion {
    private final Store store;
    private final Step step;

    FilePromotion(Store store, ReadLog reads, Step step) {
        this.store = store;
        this.step = step;
        String path = step.destination().location();
        if (reads.hasRead(path)) {
            Promotion.checkUnchanged(
                    reads, path::equals, store.stat(path).stream().toList());
        }
    }

    @Override
    public List<Published> run(Set<String> deleted) {
        step.adds().forEach(add -> store.copy(add.stored(), add.path()));
        Optional<StoredFile> replaced = step.copy().findings().file();
        return List.of(Published.of(
                step.copy(),
                step.adds(),
                step.adds().isEmpty() ? List.of() : replaced.stream().toList()));
    }
}
