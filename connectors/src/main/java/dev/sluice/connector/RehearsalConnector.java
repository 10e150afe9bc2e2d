package dev.sluice.connector;

import dev.sluice.dataset.Datasets;
import dev.sluice.dataset.FileOptions;
import dev.sluice.spi.AttachCall;
import dev.sluice.spi.Connector;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Database;
import dev.sluice.spi.NotKnownYet;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.SecretCall;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import java.util.List;
import java.util.Optional;

/**
 * Opens tables ahead of their turn, but only those that will look the same then and whose requests need not be repeated:
 * the job keeps listings and first footers. It writes nothing.
 */
public final class RehearsalConnector implements Connector {
    private final FileConnector files;
    private final Optional<List<String>> destinations;

    /** {@code destinations} are all that the job writes to. If they are not known, no table is opened. */
    public RehearsalConnector(FileConnector files, Optional<List<String>> destinations) {
        this.files = files;
        this.destinations = destinations;
    }

    @Override
    public Optional<Table> open(TableCall call, PartitionFilter hint, Resources resources) {
        if (!FileFormat.readBy(call).equals(Optional.of(FileFormat.PARQUET))) {
            throw new NotKnownYet();
        }
        FileOptions options = FileOptions.of(call);
        if (options.unionByName() || !options.patterns().stream().allMatch(this::isUntouched)) {
            throw new NotKnownYet();
        }
        return files.open(call, hint, resources);
    }

    private boolean isUntouched(String pattern) {
        return destinations.isPresent()
                && !pattern.isEmpty()
                && destinations.get().stream().noneMatch(destination -> Datasets.mayOverlap(pattern, destination));
    }

    @Override
    public Table openPath(String path, PartitionFilter hint, Resources resources) {
        return open(FileFormat.callFor(path), hint, resources).orElseThrow();
    }

    @Override
    public CopyTarget copyTo(CopyCall call, Resources resources) {
        return new NoTarget(CopyRequest.of(call).destination().written());
    }

    @Override
    public Database attach(AttachCall call, Resources resources) {
        throw new NotKnownYet();
    }

    @Override
    public void createSecret(SecretCall call) {
        throw new NotKnownYet();
    }
}
