package dev.sluice.publish;

import dev.sluice.dataset.HiveSegment;
import dev.sluice.dataset.Locations;
import dev.sluice.dataset.StagedFile;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The partition folders that a COPY's keys give its destination. Paths are canonical. */
final class Layout {
    private final String location;
    private final List<Field> keys;
    private final Map<String, Optional<Parsed>> parsedByFolder = new ConcurrentHashMap<>();

    /** A folder as the COPY would spell it, and those of its values that have their keys' types. */
    private record Parsed(String spelling, List<Value> values) {}

    Layout(String location, List<Field> keys) {
        this.location = location;
        this.keys = keys;
    }

    List<Field> keys() {
        return keys;
    }

    String pattern() {
        return keys.stream().map(key -> key.name() + "=*/").collect(Collectors.joining());
    }

    String folderOf(List<Value> partition) {
        StringBuilder folder = new StringBuilder(location);
        for (int i = 0; i < keys.size(); i++) {
            folder.append(HiveSegment.of(keys.get(i).name(), partition.get(i)).name())
                    .append('/');
        }
        return folder.toString();
    }

    /** Whether a file or folder is under the destination, and neither a marker nor in a work folder. */
    boolean shows(String path) {
        if (!path.startsWith(location)) {
            return false;
        }
        List<String> names = namesIn(path);
        for (int i = 0; i < names.size(); i++) {
            if (Locations.isHidden(names.get(i), i < names.size() - 1 || path.endsWith("/"))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a file is at the depth, and under the keys, of the COPY's own. */
    boolean fits(String file) {
        return isPartition(Locations.parent(file));
    }

    /** Whether a folder has all of the COPY's keys, and no others. */
    boolean isPartition(String folder) {
        return namesIn(folder).size() == keys.size() && parse(folder).isPresent();
    }

    /** The folder as the COPY would spell it, so that {@code h=03} is {@code h=3}; empty if it has other keys. */
    Optional<String> respell(String folder) {
        return parse(folder).map(Parsed::spelling);
    }

    /** A value for each level down to this folder; empty if it has other keys, or values of other types. */
    Optional<List<Value>> valuesOf(String folder) {
        return parse(folder)
                .map(Parsed::values)
                .filter(values -> values.size() == namesIn(folder).size());
    }

    private Optional<Parsed> parse(String folder) {
        return parsedByFolder.computeIfAbsent(folder, _ -> parse(namesIn(folder)));
    }

    private Optional<Parsed> parse(List<String> names) {
        StringBuilder spelling = new StringBuilder(location);
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            HiveSegment segment = HiveSegment.parse(names.get(i)).orElse(null);
            if (segment == null
                    || i >= keys.size()
                    || !segment.key().equals(keys.get(i).name())) {
                return Optional.empty();
            }
            Optional<Value> value = segment.as(keys.get(i).type());
            value.ifPresent(values::add);
            spelling.append(value.map(typed ->
                                    HiveSegment.of(segment.key(), typed).name())
                            .orElse(names.get(i)))
                    .append('/');
        }
        return Optional.of(new Parsed(spelling.toString(), values));
    }

    /** The folders of these files, and those above them up to the destination. */
    Set<String> foldersOf(List<StagedFile> adds) {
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
