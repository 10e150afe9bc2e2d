package dev.sluice.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Writes under a temporary name, then syncs and renames. */
final class LocalOutputFile implements OutputFile {
    private final String path;
    private final LocalFolders folders;
    private final Executor background;
    private final Path temporary;
    private final FileChannel channel;
    private boolean finished;

    LocalOutputFile(String path, LocalFolders folders, Executor background) throws IOException {
        this.path = path;
        this.folders = folders;
        this.background = background;
        Path file = LocalFolders.temporaryBeside(LocalFiles.resolve(path));
        this.temporary = file;
        this.channel = folders.createIn(
                LocalFiles.folderOf(file),
                () -> FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        try {
            for (int done = 0; done < length; ) {
                int step = Math.min(length - done, LocalFiles.MAX_TRANSFER_BYTES);
                done += channel.write(ByteBuffer.wrap(bytes, start + done, step));
            }
        } catch (IOException e) {
            throw LocalFiles.failure("write", path, e);
        }
    }

    @Override
    public CompletableFuture<StoredFile> finish() {
        finished = true;
        return CompletableFuture.supplyAsync(this::finishNow, background);
    }

    StoredFile finishNow() {
        finished = true;
        try (channel) {
            // The kernel's own stamps are milliseconds apart and it reuses file keys, so two versions could look alike.
            Files.setLastModifiedTime(temporary, FileTime.from(Instant.now()));
            channel.force(true);
            return LocalFolders.install(temporary, path);
        } catch (IOException e) {
            folders.discard(temporary);
            throw LocalFiles.failure("write", path, e);
        }
    }

    @Override
    public void close() {
        if (finished) {
            return;
        }
        finished = true;
        try (channel) {
            folders.discard(temporary);
        } catch (IOException e) {
            throw LocalFiles.failure("close", path, e);
        }
    }
}
