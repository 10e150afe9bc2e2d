package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.Upload;
import dev.sluice.store.Uploader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Copies a transaction's large files into open uploads at their final paths, before any lease is taken. */
final class PreparedUploads {
    private final Store store;
    private final PublishSettings settings;
    private final Map<String, Begun> byNotePath = new ConcurrentHashMap<>();

    private record Begun(DatasetRoot root, UploadNote note) {}

    PreparedUploads(Store store, PublishSettings settings) {
        this.store = store;
        this.settings = settings;
    }

    /** The same step, with an upload in each of its large adds. */
    Step prepare(Step step) {
        Optional<Uploader> uploader = store.uploader(step.destination().location());
        if (uploader.isEmpty() || step.adds().stream().noneMatch(this::isLarge)) {
            return step;
        }
        List<StagedFile> adds =
                Parallel.map(step.adds(), add -> isLarge(add) ? prepare(add, step, uploader.get()) : add);
        return new Step(step.copy(), step.before(), adds);
    }

    private boolean isLarge(StagedFile add) {
        return add.stored().size() >= settings.largeFileBytes();
    }

    /** The key is noted before the upload exists, and the id before it holds a byte. */
    private StagedFile prepare(StagedFile add, Step step, Uploader uploader) {
        note(add, step, "");
        Upload empty = uploader.start(add.stored(), add.path());
        note(add, step, empty.id());
        Upload full = uploader.copyParts(add.stored(), empty);
        if (settings.stopRequested().getAsBoolean()) {
            throw new SluiceException(ErrorKind.STOPPED, "Stopped while preparing " + add.path());
        }
        return new StagedFile(add.path(), add.stored(), full);
    }

    private void note(StagedFile add, Step step, String id) {
        Begun begun = new Begun(step.destination().root(), new UploadNote(add.path(), id));
        byNotePath.put(UploadNote.pathFor(add), begun);
        step.copy().marker().put(UploadNote.pathFor(add), begun.note.toBytes(begun.root));
    }

    /**
     * Aborts the uploads whose notes no promotion has deleted, even on an interrupted thread.
     *
     * @return the notes that can now be deleted. After a failure they stay, for sweeping
     */
    List<String> abortRest(Set<String> alreadyDeleted) {
        byNotePath.keySet().removeAll(alreadyDeleted);
        List<String> notes = List.copyOf(byNotePath.keySet());
        List<Begun> rest = List.copyOf(byNotePath.values());
        byNotePath.clear();
        boolean aborted = rest.isEmpty()
                || Leftovers.clear(
                        "Uploads", () -> Parallel.forEach(rest, begun -> begun.note.abort(store, begun.root)));
        return aborted ? notes : List.of();
    }
}
