package dev.sluice.dataset;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The partition keys of one dataset. Their types follow the folders that are seen until {@link #settle}, and hold from
 * then on. Paths are as the user would write them.
 */
final class HiveKeys {
    private static final List<Type> INFERRED_TYPES = List.of(Type.BIGINT, Type.DATE, Type.TIMESTAMP);

    private final HiveOptions options;
    private final Map<String, Type> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Type> inferred = new HashMap<>();
    /** By key, then by escaped text: the value in the key's type, while that stays the same. */
    private final Map<String, Map<String, Value>> values = new HashMap<>();

    private @Nullable String model;
    private List<Field> fields = List.of();

    HiveKeys(HiveOptions options) {
        this.options = options;
        declared.putAll(options.types());
    }

    /** Takes the keys from this file. Every other file must have the same. */
    synchronized void settle(String file) {
        model = file;
        fields = fieldsOf(segmentsOf(file).keySet());
        for (String key : options.types().keySet()) {
            if (fields.stream().noneMatch(field -> field.name().equalsIgnoreCase(key))) {
                throw SluiceException.usage("hive_types names '" + key + "', which is not a key in the path " + file);
            }
        }
    }

    synchronized List<Field> fields() {
        return fields;
    }

    /** A file's value for each key. */
    synchronized List<Value> partitionOf(String file) {
        Map<String, HiveSegment> segments = segmentsOf(file);
        if (segments.size() != fields.size() || !fields.stream().allMatch(key -> segments.containsKey(key.name()))) {
            throw SluiceException.data(file + " has the partition keys " + segments.keySet() + ", but " + model
                    + " has " + fields.stream().map(Field::name).toList()
                    + ". Narrow the pattern, or set hive_partitioning = false");
        }
        return valuesOf(fields, segments, file);
    }

    /** Those of the files or folders whose keys the filter allows, in their order. */
    synchronized <T> List<T> allowed(List<T> items, Function<T, String> pathOf, PartitionFilter filter) {
        List<String> paths = items.stream().map(pathOf).toList();
        List<Map<String, HiveSegment>> segments =
                paths.stream().map(this::segmentsOf).toList();
        Map<List<String>, List<Integer>> itemsByKeys = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            if (model == null) {
                segments.get(i).values().forEach(this::observe);
            }
            List<String> keys =
                    segments.get(i).keySet().stream().filter(this::isKey).toList();
            if (!keys.isEmpty()) {
                itemsByKeys.computeIfAbsent(keys, _ -> new ArrayList<>()).add(i);
            }
        }
        BitSet excluded = new BitSet();
        itemsByKeys.forEach((names, places) -> {
            List<Field> keys = fieldsOf(names);
            List<List<Value>> partitions = places.stream()
                    .map(i -> valuesOf(keys, segments.get(i), paths.get(i)))
                    .toList();
            List<Boolean> verdicts = filter.mayMatch(keys, partitions);
            for (int i = 0; i < places.size(); i++) {
                excluded.set(places.get(i), !verdicts.get(i));
            }
        });
        return IntStream.range(0, items.size())
                .filter(i -> !excluded.get(i))
                .mapToObj(items::get)
                .toList();
    }

    private boolean isKey(String name) {
        return model == null || fields.stream().anyMatch(field -> field.name().equals(name));
    }

    private Map<String, HiveSegment> segmentsOf(String path) {
        return options.isOff() ? Map.of() : HiveSegment.allIn(path);
    }

    private List<Field> fieldsOf(Collection<String> keys) {
        return keys.stream()
                .map(key -> new Field(key, declared.getOrDefault(key, inferred.getOrDefault(key, Type.VARCHAR))))
                .toList();
    }

    private void observe(HiveSegment segment) {
        if (!options.autocast() || declared.containsKey(segment.key()) || segment.mayBeNull()) {
            return;
        }
        Type type = inferred.get(segment.key());
        if (type != null && convert(segment, type).isPresent()) {
            return;
        }
        // No text is the plain form of two of the inferred types, so a second type can only be VARCHAR.
        Type fitting = type != null
                ? Type.VARCHAR
                : INFERRED_TYPES.stream()
                        .filter(candidate -> plainValue(segment, candidate).isPresent())
                        .findFirst()
                        .orElse(Type.VARCHAR);
        inferred.put(segment.key(), fitting);
        values.remove(segment.key());
    }

    private List<Value> valuesOf(List<Field> keys, Map<String, HiveSegment> segments, String path) {
        List<Value> partition = new ArrayList<>(keys.size());
        for (Field key : keys) {
            HiveSegment segment = requireNonNull(segments.get(key.name()));
            partition.add(convert(segment, key.type())
                    .orElseThrow(() -> SluiceException.data("The partition key " + key.name() + " is a " + key.type()
                            + ", but is '" + segment.text() + "' in " + path
                            + (declared.containsKey(key.name())
                                    ? ". Change its type in hive_types"
                                    : ". Set hive_types_autocast = false to read the keys as text"))));
        }
        return partition;
    }

    private Optional<Value> convert(HiveSegment segment, Type type) {
        Map<String, Value> known = values.computeIfAbsent(segment.key(), _ -> new HashMap<>());
        Value value = known.get(segment.escaped());
        if (value != null) {
            return Optional.of(value);
        }
        Optional<Value> converted = declared.containsKey(segment.key()) ? segment.as(type) : plainValue(segment, type);
        converted.ifPresent(result -> known.put(segment.escaped(), result));
        return converted;
    }

    /** The value, if it prints as the folder spells it: {@code 007} is no BIGINT. */
    private static Optional<Value> plainValue(HiveSegment segment, Type type) {
        return segment.as(type)
                .filter(value -> value.isNull() || Casts.text(value).equals(segment.text()));
    }
}
