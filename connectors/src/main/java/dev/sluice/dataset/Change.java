package dev.sluice.dataset;

import dev.sluice.store.StoredFile;
import java.util.List;

/**
 * The record of one promotion.
 *
 * @param attempt the process's id for the transaction, which is in the names of its files
 * @param run stands for the run id with the job's text and parameters; empty without a run id
 */
public record Change(String attempt, String run, List<StagedFile> adds, List<StoredFile> removes) {
    public static final Change NONE = new Change("", "", List.of(), List.of());

    public boolean isEmpty() {
        return adds.isEmpty() && removes.isEmpty();
    }
}
