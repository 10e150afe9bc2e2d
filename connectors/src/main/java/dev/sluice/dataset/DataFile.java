package dev.sluice.dataset;

import dev.sluice.store.StoredFile;
import dev.sluice.type.Value;
import java.util.List;

/**
 * A file of a dataset.
 *
 * @param path where it is, or will be once this job is promoted; for messages
 * @param stored where its bytes are now
 * @param partition a value for each of the dataset's partition keys
 */
public record DataFile(String path, StoredFile stored, List<Value> partition) {}
