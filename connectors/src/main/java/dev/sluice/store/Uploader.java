package dev.sluice.store;

import org.jspecify.annotations.Nullable;

/** A copy on the server in steps, of which the last is quick whatever the file's size. */
public interface Uploader {
    /** Opens an upload with no parts, for a copy of this file. */
    Upload start(StoredFile from, String to);

    Upload copyParts(StoredFile from, Upload empty);

    /** May be repeated. Returns false if the upload is gone and the file at its path is not its result. */
    boolean complete(Upload upload);

    /** Also false unless the version at its path is {@code expectedEtag} or, when that is null, there is none. */
    boolean completeIf(Upload upload, @Nullable String expectedEtag);

    /** An upload that is gone counts as aborted, and the file that it may have become stays. */
    void abort(String path, String id);
}
