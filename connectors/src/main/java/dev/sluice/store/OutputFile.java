package dev.sluice.store;

import java.util.concurrent.CompletableFuture;

/** A file being written from front to back, by one thread at a time. Nobody sees it until it is finished. */
public interface OutputFile extends AutoCloseable {
    /** Copies the bytes. It waits only while too much is still being uploaded. */
    void write(byte[] bytes, int start, int length);

    /** Sends the rest in the background, so that the caller can go on computing. It waits as {@link #write} does. */
    CompletableFuture<StoredFile> finish();

    /** Abandons the file unless {@link #finish} was called. */
    @Override
    void close();
}
