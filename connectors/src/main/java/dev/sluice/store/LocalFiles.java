package dev.sluice.store;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Local paths, versions and errors in the terms of a {@link Store}. */
final class LocalFiles {
    /** Starts the names of the store's own temporary and lock files, which listings leave out. */
    static final String PRIVATE_PREFIX = ".sluice-";

    /** The JDK moves heap bytes through a native buffer of each call's size, and keeps it, so calls are kept small. */
    static final int MAX_TRANSFER_BYTES = 256 * 1024;

    private LocalFiles() {}

    static Path resolve(String path) {
        try {
            return Path.of(path).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw SluiceException.usage(path + " is not a valid local path: " + e.getReason()
                    + ". Names beyond ASCII need a UTF-8 locale, such as LC_ALL=C.UTF-8");
        }
    }

    static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.getParent(), file);
    }

    /** Follows links. Null if nothing is there. */
    static @Nullable BasicFileAttributes attributes(Path path) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            return null;
        } catch (AccessDeniedException e) {
            throw e;
        } catch (FileSystemException e) {
            // A loop of links, or a file where the path needs a folder, has no exception class of its own.
            if (Files.isSymbolicLink(path) || !Files.isDirectory(folderOf(path))) {
                return null;
            }
            throw e;
        }
    }

    /** The regular file at {@code location}, under the name {@code path}. */
    static Optional<StoredFile> stat(String path, Path location) throws IOException {
        BasicFileAttributes attributes = attributes(location);
        return attributes != null && attributes.isRegularFile()
                ? Optional.of(describe(path, attributes))
                : Optional.empty();
    }

    static StoredFile describe(String path, BasicFileAttributes attributes) {
        String etag = attributes.fileKey() + "-" + attributes.size() + "-"
                + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
        return new StoredFile(path, attributes.size(), etag);
    }

    static void checkUnchanged(StoredFile file, Path location) throws IOException {
        if (stat(file.path(), location)
                .filter(now -> file.isImmutable()
                        ? now.size() == file.size()
                        : now.etag().equals(file.etag()))
                .isEmpty()) {
            throw StoreErrors.changed(file);
        }
    }

    static SluiceException failure(String action, String path, IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return StoreErrors.stopped(path);
        }
        String start = "Cannot " + action + " " + path + ": ";
        if (cause instanceof AccessDeniedException denied) {
            return SluiceException.usage(start + "access to " + denied.getFile() + " is denied. Check its permissions");
        }
        if (cause instanceof FileAlreadyExistsException file) {
            return SluiceException.usage(start + file.getFile() + " is not a folder. Choose another path");
        }
        if (cause instanceof FileSystemException refusal && refusal.getReason() != null) {
            return SluiceException.usage(start + refusal.getReason() + ". Check the path and its file system");
        }
        return new SluiceException(
                ErrorKind.TRY_AGAIN, start + cause.getMessage() + ". Check the disk, then run the job again", cause);
    }
}
