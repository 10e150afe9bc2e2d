package dev.sluice.publish;

import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Replacing a file that the job has not read is atomic and can be repeated, so it needs no head and no lease. */
final class FilePromotion implements Promotion {
    private final Store store;
    private final List<Step> steps;

    FilePromotion(Store store, List<Step> steps) {
        this.store = store;
        this.steps = steps;
        steps.getLast().copy().marker().checkAlive();
    }

    @Override
    public List<Published> run(Set<String> deleted) {
        List<Published> results = new ArrayList<>();
        for (Step step : steps) {
            step.adds().forEach(add -> add.publish(store));
            List<StoredFile> replaced = step.copy().findings().file().stream().toList();
            results.add(Published.of(step.copy(), step.adds(), step.adds().isEmpty() ? List.of() : replaced));
        }
        return results;
    }
}
