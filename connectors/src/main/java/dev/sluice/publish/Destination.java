package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.FolderCache;
import dev.sluice.dataset.HiveSegment;
import dev.sluice.dataset.Locations;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.SluiceException;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a COPY goes, and which files there it replaces. */
public final class Destination {
    private final String written;
    private final String location;
    private final List<Field> keys;
    private final WriteMode mode;
    private final String extension;
    private final FilePattern pattern;
    private final Map<String, Optional<String>> partitionsByFolder = new ConcurrentHashMap<>();

    /**
     * The destination is a folder if it has partition keys or ends in {@code /}, and otherwise a single file.
     *
     * @param extension with its dot; only files that have it are data
     */
    public Destination(
            String written, List<Field> keys, WriteMode mode, @Nullable String filePattern, String extension) {
        if (written.isEmpty()) {
            throw SluiceException.usage("The destination of a COPY cannot be empty");
        }
        boolean isFolder = !keys.isEmpty() || Locations.namesFolder(written);
        this.written = written;
        this.location = isFolder ? Locations.canonicalFolder(written) : Locations.canonical(written);
        this.keys = keys;
        this.mode = mode;
        this.extension = extension;
        this.pattern = new FilePattern(filePattern, mode, extension);
        boolean modeNeedsFolder = mode == WriteMode.APPEND || mode == WriteMode.OVERWRITE_PARTITIONS;
        if (!isFolder && (modeNeedsFolder || filePattern != null)) {
            throw SluiceException.usage((modeNeedsFolder ? mode.name() : "FILENAME_PATTERN") + " needs a folder, but '"
                    + written + "' is a single file. Add PARTITION_BY, or end the destination with /");
        }
    }

    String written() {
        return written;
    }

    /** The canonical path of the file or folder. */
    String location() {
        return location;
    }

    WriteMode mode() {
        return mode;
    }

    boolean isFolder() {
        return location.endsWith("/");
    }

    DatasetRoot root() {
        return DatasetRoot.of(location);
    }

    String controlFolder() {
        return isFolder() ? root().controlFolder() : DatasetRoot.controlFolder(location);
    }

    private String folderOf(List<Value> partition) {
        StringBuilder folder = new StringBuilder(location);
        for (int i = 0; i < keys.size(); i++) {
            folder.append(HiveSegment.of(keys.get(i).name(), partition.get(i)).name())
                    .append('/');
        }
        return folder.toString();
    }

    String newPath(List<Value> partition, String copyId) {
        return isFolder() ? folderOf(partition) + pattern.name(0, copyId) : location;
    }

    /** Tells which paths the COPY replaces, given the files that it adds. */
    Predicate<String> replaces(List<StagedFile> adds) {
        if (!isFolder()) {
            return location::equals;
        }
        Set<String> touched = foldersOf(adds);
        return path -> isData(path)
                && fitsLayout(path)
                && switch (mode) {
                    case CREATE, APPEND -> false;
                    case OVERWRITE -> true;
                    case OVERWRITE_PARTITIONS -> isIn(touched, Locations.parent(path));
                    case OVERWRITE_OR_IGNORE ->
                        isIn(touched, Locations.parent(path)) && pattern.matches(Locations.name(path));
                };
    }

    /**
     * Enters the partitions that got rows, whatever is not a partition of this COPY, and one other partition a level,
     * to see whether the dataset has the layout that the COPY gives it.
     */
    FolderCache.Descent descentTo(List<StagedFile> adds) {
        Set<String> touched = foldersOf(adds);
        return folders -> {
            List<String> chosen = new ArrayList<>();
            boolean sampled = false;
            for (String folder : folders) {
                if (isHidden(folder)) {
                    continue;
                }
                boolean needed = partitionOf(folder).isEmpty() || isIn(touched, folder);
                if (needed || !sampled) {
                    chosen.add(folder);
                }
                sampled |= !needed;
            }
            return chosen;
        };
    }

    /** Enters all that {@link #replaces} and {@link #check} are about. */
    FolderCache.Descent fullDescent(List<StagedFile> adds) {
        return mode == WriteMode.OVERWRITE || mode == WriteMode.CREATE
                ? folders ->
                        folders.stream().filter(folder -> !isHidden(folder)).toList()
                : descentTo(adds);
    }

    /** Refuses the COPY if one of these files is in its way. */
    void check(Stream<String> existing) {
        existing.filter(this::isData).forEach(path -> {
            if (mode == WriteMode.CREATE) {
                throw SluiceException.usage("'" + written + "' already holds data, such as " + path + ". Say what to do"
                        + " with it: OVERWRITE_PARTITIONS, OVERWRITE, OVERWRITE_OR_IGNORE or APPEND");
            }
            if (!fitsLayout(path)) {
                String layout = keys.stream().map(key -> key.name() + "=*/").collect(Collectors.joining());
                throw SluiceException.usage(
                        "'" + written + "' holds " + path + ", which does not fit this COPY's layout " + layout + "*"
                                + extension + ". Write somewhere else, or move those files away first");
            }
        });
    }

    private boolean isData(String path) {
        return isFolder() && path.startsWith(location) && path.endsWith(extension) && !isHidden(path);
    }

    private boolean isHidden(String path) {
        List<String> names = namesIn(path);
        for (int i = 0; i < names.size(); i++) {
            if (Locations.isHidden(names.get(i), i < names.size() - 1 || path.endsWith("/"))) {
                return true;
            }
        }
        return false;
    }

    private boolean fitsLayout(String file) {
        String folder = Locations.parent(file);
        return namesIn(folder).size() == keys.size() && partitionOf(folder).isPresent();
    }

    private boolean isIn(Set<String> touched, String folder) {
        return touched.contains(folder)
                || partitionOf(folder).filter(touched::contains).isPresent();
    }

    /** The folder as this COPY would spell it, so that {@code h=03} is {@code h=3}; empty if it has other keys. */
    private Optional<String> partitionOf(String folder) {
        return partitionsByFolder.computeIfAbsent(folder, this::respell);
    }

    private Optional<String> respell(String folder) {
        List<String> names = namesIn(folder);
        StringBuilder spelling = new StringBuilder(location);
        for (int i = 0; i < names.size(); i++) {
            HiveSegment segment = HiveSegment.parse(names.get(i)).orElse(null);
            if (segment == null
                    || i >= keys.size()
                    || !segment.key().equals(keys.get(i).name())) {
                return Optional.empty();
            }
            Optional<Value> value = segment.as(keys.get(i).type());
            spelling.append(
                            value.isPresent()
                                    ? HiveSegment.of(segment.key(), value.get()).name()
                                    : names.get(i))
                    .append('/');
        }
        return Optional.of(spelling.toString());
    }

    /** The folders of these files, and those above them up to the destination. */
    private Set<String> foldersOf(List<StagedFile> adds) {
        Set<String> folders = new HashSet<>();
        for (StagedFile add : adds) {
            String folder = Locations.parent(add.path());
            while (folder.startsWith(location) && folders.add(folder)) {
                folder = Locations.parent(folder);
            }
        }
        return folders;
    }

    private List<String> namesIn(String path) {
        return Locations.segments(path.substring(location.length()));
    }
}
