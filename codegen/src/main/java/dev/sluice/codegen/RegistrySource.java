package dev.sluice.codegen;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the cases of the registry's switches. */
final class RegistrySource {
    static final String CLASS_NAME = "dev.sluice.function.generated.GeneratedRegistry";

    /** The registry's three look-ups, named as the holes of its template. */
    enum Index {
        SCALARS,
        AGGREGATES,
        CASTS
    }

    private final Map<Index, Map<String, List<String>>> indexes = new HashMap<>();
    private final Map<String, String> aliases = new TreeMap<>();
    private final List<String> definitions = new ArrayList<>();
    private final List<String> rules = new ArrayList<>();
    private final List<String> kernels = new ArrayList<>();
    private final List<String> aggregators = new ArrayList<>();

    /**
     * Adds one method.
     *
     * @param definition the arguments of its {@code Definition}, after the id
     * @param rule the qualified name of its rule, or nothing
     * @param factory the expression that makes its kernel or aggregator
     */
    void add(Index index, String[] names, String definition, String rule, String factory) {
        int id = definitions.size();
        definitions.add(
                "private static Definition d%d() { return new Definition(%d, %s); }".formatted(id, id, definition));
        for (String name : names) {
            entries(index).computeIfAbsent(name, _ -> new ArrayList<>()).add("d" + id + "()");
        }
        if (!rule.isEmpty()) {
            rules.add("case %d -> %s(call);".formatted(id, rule));
        }
        (index == Index.AGGREGATES ? aggregators : kernels).add("case %d -> %s;".formatted(id, factory));
    }

    void addAliases(String name, String[] others) {
        for (String other : others) {
            aliases.put(other, name);
        }
    }

    private Map<String, List<String>> entries(Index index) {
        return indexes.computeIfAbsent(index, _ -> new TreeMap<>());
    }

    String render() throws IOException {
        List<String> names = Stream.of(entries(Index.SCALARS), entries(Index.AGGREGATES), aliases)
                .flatMap(named -> named.keySet().stream())
                .sorted()
                .toList();
        Template template = new Template("Registry")
                .with("names", quote(names))
                .with("aliases", cases(aliases, name -> quote(List.of(name))))
                .with("rules", rules)
                .with("kernels", kernels)
                .with("aggregators", aggregators)
                .with("definitions", definitions);
        for (Index index : Index.values()) {
            template.with(
                    index.name().toLowerCase(Locale.ROOT),
                    cases(entries(index), found -> "List.of(" + String.join(", ", found) + ")"));
        }
        return template.render();
    }

    private static <T> List<String> cases(Map<String, T> byName, Function<T, String> expression) {
        return byName.entrySet().stream()
                .map(entry -> "case \"%s\" -> %s;".formatted(entry.getKey(), expression.apply(entry.getValue())))
                .toList();
    }

    static String quote(List<String> texts) {
        return texts.stream().map(text -> '"' + text + '"').collect(Collectors.joining(", "));
    }
}
