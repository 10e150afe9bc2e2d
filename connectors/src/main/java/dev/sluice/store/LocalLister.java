package dev.sluice.store;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists local folders as S3 lists keys, but in one page: a folder exists only if there is a file somewhere in it. */
final class LocalLister {
    private final List<StoredFile> files = new ArrayList<>();
    private final Map<String, FileTime> times = new HashMap<>();
    private final List<String> folders = new ArrayList<>();
    /** The folders being walked. A link back to one of them is skipped. */
    private final Set<Object> ancestors = new HashSet<>();

    private final boolean recursive;
    private final String after;

    /** Returns true to end the walk. A folder's path ends in a slash. */
    private interface Visitor {
        boolean visit(String path, BasicFileAttributes attributes) throws IOException;
    }

    private LocalLister(boolean recursive, String after) {
        this.recursive = recursive;
        this.after = after;
    }

    static Listing list(String prefix, boolean recursive, String after) throws IOException {
        LocalLister lister = new LocalLister(recursive, after);
        int nameStart = prefix.lastIndexOf('/') + 1;
        String folder = prefix.substring(0, nameStart);
        BasicFileAttributes attributes = LocalFiles.attributes(LocalFiles.resolve(folder));
        if (attributes != null && attributes.isDirectory()) {
            lister.walk(folder, attributes, prefix.substring(nameStart), lister::collect);
        }
        lister.files.sort((left, right) -> PathOrder.compare(left.path(), right.path()));
        lister.folders.sort(PathOrder::compare);
        return new Listing(
                lister.files,
                lister.folders,
                false,
                file -> requireNonNull(lister.times.get(file.path())).toInstant());
    }

    private boolean collect(String path, BasicFileAttributes attributes) throws IOException {
        boolean isAfter = PathOrder.compare(path, after) > 0;
        if (attributes.isRegularFile()) {
            if (isAfter) {
                files.add(LocalFiles.describe(path, attributes));
                times.put(path, attributes.lastModifiedTime());
            }
        } else if (recursive) {
            if (isAfter || after.startsWith(path)) {
                walk(path, attributes, "", this::collect);
            }
        } else if (isAfter && mayHoldFile(path, attributes)) {
            folders.add(path);
        }
        return false;
    }

    private boolean mayHoldFile(String path, BasicFileAttributes attributes) throws IOException {
        // A folder that we may not read, such as lost+found, is an error only for whoever lists it.
        return attributes.isRegularFile()
                || !Files.isReadable(LocalFiles.resolve(path))
                || walk(path, attributes, "", this::mayHoldFile);
    }

    private boolean walk(String folder, BasicFileAttributes attributes, String namePrefix, Visitor visitor)
            throws IOException {
        Path location = LocalFiles.resolve(folder);
        Object identity = attributes.fileKey() != null ? attributes.fileKey() : location.toRealPath();
        if (!ancestors.add(identity)) {
            return false;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(location)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                boolean wanted = name.startsWith(namePrefix) && !name.startsWith(LocalFiles.PRIVATE_PREFIX);
                if (wanted && !entry.equals(LocalFiles.resolve(folder + name))) {
                    // No path that we could return would lead back to it.
                    throw SluiceException.data("The name of " + folder + name + " is not valid text. Rename it");
                }
                BasicFileAttributes found = wanted ? LocalFiles.attributes(entry) : null;
                if (found != null
                        && !found.isOther()
                        && visitor.visit(found.isDirectory() ? folder + name + "/" : folder + name, found)) {
                    return true;
                }
            }
            return false;
        } catch (NoSuchFileException removedMeanwhile) {
            return false;
        } catch (DirectoryIteratorException e) {
            throw requireNonNull(e.getCause());
        } finally {
            ancestors.remove(identity);
        }
    }
}
