package dev.sluice.ducklake.write;

import dev.sluice.dataset.Parallel;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.publish.Heartbeat;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.SignOfLife;
import dev.sluice.store.OutputFile;
import dev.sluice.store.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All files that one transaction has begun, and the marker that keeps cleaning away from them and from what it reads. */
public final class WrittenFiles {
    /** A transaction that only inlines rows is over before this, and makes no request to the store. */
    private static final Duration MARKER_DELAY = Duration.ofSeconds(1);

    private final Lake lake;
    private final PublishSettings settings;
    private final RunningWriter writer;
    private final List<String> paths = new ArrayList<>();
    private final List<CompletableFuture<StoredFile>> arrivals = new ArrayList<>();
    private @Nullable Heartbeat timer;
    private @Nullable SignOfLife signOfLife;

    public WrittenFiles(Lake lake, long snapshot, PublishSettings settings) {
        this.lake = lake;
        this.settings = settings;
        writer = new RunningWriter(ThreadLocalRandom.current().nextInt(), snapshot, ValueText.nowMicros());
    }

    /** Hears that the transaction is going to change something. */
    public void expectChanges() {
        if (timer == null) {
            timer = new Heartbeat();
            timer.start(MARKER_DELAY, () -> {
                signOfLife();
                return false;
            });
        }
    }

    private synchronized SignOfLife signOfLife() {
        if (signOfLife == null) {
            signOfLife = new SignOfLife(
                    lake.store(),
                    lake.header().dataPath(),
                    writer.markerName(),
                    settings,
                    lake.resources().memory());
        }
        return signOfLife;
    }

    /** A new file with its path. */
    final class NewFile implements OutputFile {
        final String path;
        private final OutputFile file;
        private final SignOfLife marker = signOfLife();

        NewFile(String folder, boolean ofDeletes) {
            path = folder + new FileTag(lake.header().identity(), writer.id()).newName(ofDeletes);
            file = lake.store().create(path, lake.resources().memory());
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            file.write(bytes, start, length);
        }

        @Override
        public CompletableFuture<StoredFile> finish() {
            marker.awaitShown();
            CompletableFuture<StoredFile> arrival = file.finish();
            synchronized (WrittenFiles.this) {
                paths.add(path);
                arrivals.add(arrival);
            }
            return arrival;
        }

        @Override
        public void close() {
            file.close();
        }
    }

    /** Throws if its files may have been removed as those of a dead writer. */
    public synchronized void checkAlive() {
        if (signOfLife != null && !paths.isEmpty()) {
            signOfLife.checkAlive();
        }
    }

    /** Deletes the marker, and the files that are not wanted. */
    public void end(Predicate<String> isWanted) {
        if (timer != null) {
            timer.stop();
        }
        if (signOfLife != null) {
            arrivals.forEach(Parallel::settle);
            signOfLife.end(paths.stream().filter(isWanted.negate()).toList());
            signOfLife = null;
        }
    }
}
