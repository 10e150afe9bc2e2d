package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.StagedFile;
import dev.sluice.store.Store;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * A file beside a staged one that names the upload prepared from it, because not every store can list uploads.
 *
 * @param path where the staged file is to be published
 * @param id empty while the upload is being opened
 */
record UploadNote(String path, String id) {
    static final String SUFFIX = ".upload";

    static String pathFor(StagedFile add) {
        return add.stored().path() + SUFFIX;
    }

    /** The path is relative, so a note can name nothing outside its dataset. */
    byte[] toBytes(DatasetRoot root) {
        return (id + "\n" + path.substring(base(root).length())).getBytes(StandardCharsets.UTF_8);
    }

    /** Empty if it is damaged. */
    static Optional<UploadNote> parse(byte[] bytes, DatasetRoot root) {
        String[] lines = new String(bytes, StandardCharsets.UTF_8).split("\n", 2);
        return lines.length == 2 && (lines[1].isEmpty() || (lines[1].startsWith("/") && !lines[1].contains("/../")))
                ? Optional.of(new UploadNote(base(root) + lines[1], lines[0]))
                : Optional.empty();
    }

    /** The same for a file and a folder of one name, which share a control folder. */
    private static String base(DatasetRoot root) {
        return root.isFile()
                ? root.path()
                : root.path().substring(0, root.path().length() - 1);
    }

    /** Without an id it goes by the exact key, unless that is a single file's, where others may be uploading too. */
    void abort(Store store, DatasetRoot root) {
        if (!id.isEmpty()) {
            store.uploader(path).ifPresent(uploader -> uploader.abort(path, id));
        } else if (!path.equals(base(root))) {
            store.discardUnfinished(path);
        }
    }
}
