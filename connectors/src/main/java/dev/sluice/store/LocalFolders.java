package dev.sluice.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Makes folders come and go with their files, and changes what they hold in single, durable steps. */
final class LocalFolders {
    private static final int MAX_ATTEMPTS = 8;
    private static final int NAME_CHARS_KEPT = 48;
    private static final Path STAGING_FOLDER = Path.of("_sluice");

    private final Set<Path> made = ConcurrentHashMap.newKeySet();

    interface Creation<T> {
        T create() throws IOException;
    }

    static Path temporaryBeside(Path file) {
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        return file.resolveSibling(temporaryPrefix(file) + "-" + unique + ".tmp");
    }

    /** The start of the name is enough to tell whose it is, and leaves room within the limit on names. */
    private static String temporaryPrefix(Path file) {
        int[] name = String.valueOf(file.getFileName())
                .codePoints()
                .limit(NAME_CHARS_KEPT)
                .toArray();
        return LocalFiles.PRIVATE_PREFIX + new String(name, 0, name.length);
    }

    /** Deletes the temporary files of those whose path starts like this. */
    void discardTemporariesFor(Path prefix) throws IOException {
        String start = temporaryPrefix(prefix);
        try (Stream<Path> siblings = Files.list(LocalFiles.folderOf(prefix))) {
            siblings.filter(file -> String.valueOf(file.getFileName()).startsWith(start)
                            && file.toString().endsWith(".tmp"))
                    .toList()
                    .forEach(this::discard);
        } catch (NoSuchFileException noFolder) {
            // Then it holds none.
        }
    }

    /** Removes the folders without files that another program has left in and below this one. */
    void removeEmptyTree(Path top) throws IOException {
        try (Stream<Path> tree = Files.walk(top)) {
            tree.toList().reversed().forEach(this::removeIfEmpty);
        } catch (NoSuchFileException gone) {
            // That is the aim.
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** Makes the file's folder and creates the file; again if someone removes the still empty folder in between. */
    <T> T createIn(Path folder, Creation<T> creation) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                make(folder);
                return creation.create();
            } catch (NoSuchFileException e) {
                if (attempt == MAX_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private void make(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        Path parent = LocalFiles.folderOf(folder);
        make(parent);
        try {
            Files.createDirectory(folder);
            made.add(folder);
            sync(parent);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder) && Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                throw e;
            }
        }
    }

    /** Renames a file whose content is on disk already, and returns its version. */
    static StoredFile install(Path temporary, String path) throws IOException {
        StoredFile file = LocalFiles.stat(path, temporary).orElseThrow(() -> StoreErrors.changed(path));
        Path target = LocalFiles.resolve(path);
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        sync(LocalFiles.folderOf(target));
        return file;
    }

    static void sync(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        } catch (NoSuchFileException removedMeanwhile) {
            // Nothing is left to make durable.
        }
    }

    /** Deletes a temporary file, if it is still there, with the folders that were made for it. */
    void discard(Path temporary) {
        if (temporary.toFile().delete() || !Files.exists(temporary)) {
            removeIfEmpty(LocalFiles.folderOf(temporary));
        }
    }

    /** Goes up as long as folders are empty and ours. A folder that a user made, or a link, stays. */
    void removeIfEmpty(Path folder) {
        Path current = folder;
        while (isOurs(current)
                && Files.isDirectory(current, LinkOption.NOFOLLOW_LINKS)
                && current.toFile().delete()) {
            made.remove(current);
            current = LocalFiles.folderOf(current);
        }
    }

    /** A folder that this store made, a hive partition, or staging. */
    private boolean isOurs(Path folder) {
        if (made.contains(folder) || String.valueOf(folder.getFileName()).indexOf('=') > 0) {
            return true;
        }
        for (Path name : folder.normalize()) {
            if (name.equals(STAGING_FOLDER)) {
                return true;
            }
        }
        return false;
    }
}
