package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.FolderCache;
import dev.sluice.dataset.Locations;
import dev.sluice.dataset.PendingFile;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.spi.PartitionCondition;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a COPY goes, and which files there it replaces. */
public final class Destination {
    private final String written;
    private final String location;
    private final Layout layout;
    private final WriteMode mode;
    private final @Nullable PartitionCondition condition;
    private final DataFormat format;
    private final FilePattern pattern;

    /**
     * The destination is a folder if it has partition keys or ends in {@code /}, and otherwise a single file.
     *
     * @param condition that of {@link WriteMode#REPLACE_WHERE}
     */
    public Destination(
            String written,
            List<Field> keys,
            WriteMode mode,
            @Nullable PartitionCondition condition,
            @Nullable String filePattern,
            DataFormat format) {
        if (written.isEmpty()) {
            throw SluiceException.usage("The destination of a COPY cannot be empty");
        }
        boolean isFolder = !keys.isEmpty() || Locations.namesFolder(written);
        this.written = written;
        this.location = isFolder ? Locations.canonicalFolder(written) : Locations.canonical(written);
        this.layout = new Layout(location, keys);
        this.mode = mode;
        this.condition = condition;
        this.format = format;
        this.pattern = new FilePattern(filePattern, mode, format.extension());
        boolean modeNeedsFolder = mode == WriteMode.APPEND || mode == WriteMode.OVERWRITE_PARTITIONS;
        if (!isFolder && (modeNeedsFolder || filePattern != null)) {
            throw SluiceException.usage((modeNeedsFolder ? mode.name() : "FILENAME_PATTERN") + " needs a folder, but '"
                    + written + "' is a single file. Add PARTITION_BY, or end the destination with /");
        }
    }

    public String written() {
        return written;
    }

    /** The canonical path of the file or folder. */
    String location() {
        return location;
    }

    Layout layout() {
        return layout;
    }

    WriteMode mode() {
        return mode;
    }

    DataFormat format() {
        return format;
    }

    public boolean isFolder() {
        return location.endsWith("/");
    }

    DatasetRoot root() {
        return DatasetRoot.of(location);
    }

    /** The path of a partition's file with this index. Refuses a partition that the COPY has said it would not write. */
    String newPath(List<Value> partition, int index, String copyId) {
        if (!isFolder()) {
            return location;
        }
        String folder = layout.folderOf(partition);
        if (condition != null && !condition.mayHold(partition)) {
            throw new SluiceException(
                    ErrorKind.CHECK,
                    "The COPY to '" + written + "' has rows for " + folder.substring(location.length())
                            + ", which is outside its REPLACE_WHERE. Filter them out, or widen the condition");
        }
        return folder + pattern.name(index, copyId);
    }

    /** A file that the COPY could write, in a partition whose values show their keys' types. */
    public PendingFile example() {
        List<Value> partition = layout.keys().stream()
                .map(Field::type)
                .map(type -> type.isInteger() || type.equals(Type.DATE) || type.equals(Type.TIMESTAMP)
                        ? Value.ofWord(type.isInteger() ? Type.BIGINT : type, 0)
                        : Value.ofText("x"))
                .toList();
        return new PendingFile(
                location, isFolder() ? layout.folderOf(partition) + pattern.name(0, Ids.next()) : location);
    }

    /** Tells which paths the COPY replaces, given the files that it adds. */
    Predicate<String> replaces(List<StagedFile> adds) {
        return replacesIn(chosenFolders(adds));
    }

    /** Tells which paths the COPY replaces if it has rows for every partition that it may write. */
    Predicate<String> couldReplace() {
        return replacesIn(condition != null ? chosenFolders(List.of()) : _ -> true);
    }

    private Predicate<String> replacesIn(Predicate<String> chosen) {
        if (!isFolder()) {
            return location::equals;
        }
        return path -> layout.shows(path)
                && layout.fits(path)
                && switch (mode) {
                    case CREATE, APPEND -> false;
                    case OVERWRITE -> true;
                    case OVERWRITE_PARTITIONS, REPLACE_WHERE -> chosen.test(Locations.parent(path));
                    case OVERWRITE_OR_IGNORE ->
                        chosen.test(Locations.parent(path)) && pattern.matches(Locations.name(path));
                };
    }

    /** The partitions that got rows, or that meet the condition, with the folders above them. */
    private Predicate<String> chosenFolders(List<StagedFile> adds) {
        if (condition != null) {
            return folder -> layout.valuesOf(folder).filter(condition::mayHold).isPresent();
        }
        Set<String> touched = layout.foldersOf(adds);
        return folder -> touched.contains(folder)
                || layout.respell(folder).filter(touched::contains).isPresent();
    }

    /**
     * Enters the chosen partitions, whatever is not a partition of this COPY, and one other partition a level, to see
     * whether the dataset has the layout that the COPY gives it.
     */
    FolderCache.Descent descentTo(List<StagedFile> adds) {
        Predicate<String> isChosen = chosenFolders(adds);
        return folders -> {
            List<String> entered = new ArrayList<>();
            boolean sampled = false;
            for (String folder : folders) {
                if (!layout.shows(folder)) {
                    continue;
                }
                boolean foreign = (condition != null ? layout.valuesOf(folder) : layout.respell(folder)).isEmpty();
                boolean needed = foreign || isChosen.test(folder);
                if (needed || !sampled) {
                    entered.add(folder);
                }
                sampled |= !needed;
            }
            return entered;
        };
    }

    /** Tells whether a change in or below a folder could alter what the COPY replaces, or make it be refused. */
    Predicate<String> dependsOnFolder(List<StagedFile> adds) {
        Predicate<String> isChosen = chosenFolders(adds);
        boolean takesAll = !isFolder() || mode == WriteMode.OVERWRITE || mode == WriteMode.CREATE;
        return folder -> location.startsWith(folder)
                || (folder.startsWith(location)
                        && (takesAll
                                || !layout.isPartition(folder)
                                || layout.valuesOf(folder).isEmpty()
                                || isChosen.test(folder)));
    }

    FolderCache.Descent descentToAll() {
        return folders -> folders.stream().filter(layout::shows).toList();
    }

    /** Enters all that the COPY replaces or is refused for. */
    FolderCache.Descent fullDescent(List<StagedFile> adds) {
        return mode == WriteMode.OVERWRITE || mode == WriteMode.CREATE ? descentToAll() : descentTo(adds);
    }
}
