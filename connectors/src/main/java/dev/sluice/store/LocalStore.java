package dev.sluice.store;

import dev.sluice.memory.MemoryPool;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The local file system, with S3's behaviour: a file appears whole or not at all, and has a version. */
final class LocalStore implements Store {
    /** An OS file lock excludes other processes only, so this process's threads take turns first. */
    private static final ReentrantLock SWAPPING = new ReentrantLock();

    private final LocalFolders folders = new LocalFolders();
    private final LocalReader reader = new LocalReader();
    private final Executor background;

    LocalStore(Executor background) {
        this.background = background;
    }

    @Override
    public boolean isRemote(String path) {
        return false;
    }

    @Override
    public Listing list(String prefix, boolean recursive, String after) {
        try {
            return LocalLister.list(prefix, recursive, after);
        } catch (IOException e) {
            throw LocalFiles.failure("list", prefix, e);
        }
    }

    @Override
    public Optional<StoredFile> stat(String path) {
        try {
            return path.endsWith("/") ? Optional.empty() : LocalFiles.stat(path, LocalFiles.resolve(path));
        } catch (IOException e) {
            throw LocalFiles.failure("read", path, e);
        }
    }

    @Override
    public void read(StoredFile file, long position, byte[] into, int start, int length) {
        StoreErrors.checkRange(file, position, length);
        try {
            reader.read(file, position, into, start, length);
        } catch (IOException e) {
            throw LocalFiles.failure("read", file.path(), e);
        }
    }

    @Override
    public OutputFile create(String path, MemoryPool memory) {
        if (path.endsWith("/") || Files.isDirectory(LocalFiles.resolve(path))) {
            throw StoreErrors.isFolder(path);
        }
        try {
            return new LocalOutputFile(path, folders, background);
        } catch (IOException e) {
            throw LocalFiles.failure("write", path, e);
        }
    }

    @Override
    public Optional<Content> get(String path) {
        // Closing any channel to a file would free this process's lock on it.
        SWAPPING.lock();
        try {
            return readWhole(path);
        } finally {
            SWAPPING.unlock();
        }
    }

    private Optional<Content> readWhole(String path) {
        for (Optional<StoredFile> before = stat(path); before.isPresent(); before = stat(path)) {
            String etag = before.get().etag();
            try {
                byte[] bytes = Files.readAllBytes(LocalFiles.resolve(path));
                if (etag.equals(etagOf(path))) {
                    return Optional.of(new Content(bytes, etag));
                }
            } catch (NoSuchFileException removedMeanwhile) {
                break;
            } catch (IOException e) {
                throw LocalFiles.failure("read", path, e);
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<String> swap(String path, @Nullable String expectedEtag, byte[] content) {
        try {
            SWAPPING.lockInterruptibly();
        } catch (InterruptedException e) {
            throw StoreErrors.interrupted(path);
        }
        // A version never comes back, so if the expected one is there once the lock is held, that is what was locked.
        try (FileChannel lockFile = expectedEtag == null
                        ? openLockFile(path)
                        : FileChannel.open(LocalFiles.resolve(path), StandardOpenOption.WRITE);
                var _ = lockFile.lock()) {
            if (!Objects.equals(expectedEtag, etagOf(path))) {
                return Optional.empty();
            }
            try (LocalOutputFile file = new LocalOutputFile(path, folders, background)) {
                file.write(content, 0, content.length);
                return Optional.of(file.finishNow().etag());
            }
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw LocalFiles.failure("write", path, e);
        } finally {
            SWAPPING.unlock();
        }
    }

    /** For making a file. One for each folder, and never deleted: a waiter would be left holding the lock of a file that is gone. */
    private FileChannel openLockFile(String path) throws IOException {
        Path lockFile = LocalFiles.resolve(path).resolveSibling(LocalFiles.PRIVATE_PREFIX + "lock");
        return folders.createIn(
                LocalFiles.folderOf(lockFile),
                () -> FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    }

    private @Nullable String etagOf(String path) {
        return stat(path).map(StoredFile::etag).orElse(null);
    }

    @Override
    public StoredFile copy(StoredFile from, String to) {
        Path temporary = LocalFolders.temporaryBeside(LocalFiles.resolve(to));
        try {
            folders.createIn(LocalFiles.folderOf(temporary), () -> linkOrCopy(from, temporary));
            return LocalFolders.install(temporary, to);
        } catch (IOException e) {
            throw LocalFiles.failure("copy " + from.path() + " to", to, e);
        } finally {
            // Renaming one link of a file over another succeeds and leaves both.
            folders.discard(temporary);
        }
    }

    /** Other writers of data files take no lock, so the version can only be compared just before. */
    @Override
    public boolean copyIf(StoredFile from, String to, @Nullable String expectedEtag) {
        boolean holds = Objects.equals(expectedEtag, etagOf(to));
        if (holds) {
            copy(from, to);
        }
        return holds;
    }

    @Override
    public void discardUnfinished(String prefix) {
        try {
            folders.discardTemporariesFor(LocalFiles.resolve(prefix));
            if (prefix.endsWith("/")) {
                folders.removeEmptyTree(LocalFiles.resolve(prefix));
            }
        } catch (IOException e) {
            throw LocalFiles.failure("delete", prefix, e);
        }
    }

    private static Path linkOrCopy(StoredFile from, Path temporary) throws IOException {
        Path source = LocalFiles.resolve(from.path());
        LocalFiles.checkUnchanged(from, source);
        try {
            Files.createLink(temporary, source.toRealPath());
        } catch (FileSystemException | UnsupportedOperationException anotherVolumeOrNoLinks) {
            LocalFolders.sync(Files.copy(source, temporary));
        }
        LocalFiles.checkUnchanged(from, source);
        return temporary;
    }

    @Override
    public void delete(List<String> paths) {
        Set<Path> touched = new HashSet<>();
        for (String path : paths) {
            Path file = LocalFiles.resolve(path);
            try {
                if (!Files.isDirectory(file) && Files.deleteIfExists(file)) {
                    touched.add(LocalFiles.folderOf(file));
                }
            } catch (IOException e) {
                if (!Files.notExists(file, LinkOption.NOFOLLOW_LINKS)
                        && !Files.isRegularFile(LocalFiles.folderOf(file))) {
                    throw LocalFiles.failure("delete", path, e);
                }
            }
        }
        for (Path folder : touched) {
            try {
                LocalFolders.sync(folder);
            } catch (IOException e) {
                throw LocalFiles.failure("delete from", folder.toString(), e);
            }
            folders.removeIfEmpty(folder);
        }
    }

    @Override
    public void close() {
        try {
            reader.closeAll();
        } catch (IOException e) {
            throw LocalFiles.failure("close", "a local file", e);
        }
    }
}
