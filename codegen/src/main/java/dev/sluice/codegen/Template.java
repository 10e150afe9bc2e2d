package dev.sluice.codegen;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Java source with holes, such as <code>${row}</code>, read from a resource beside this class. */
final class Template {
    private static final Pattern HOLE = Pattern.compile("( *)\\$\\{(\\w+)}");

    private final String name;
    private final Map<String, Collection<String>> fillings = new HashMap<>();

    Template(String name) {
        this.name = name;
    }

    Template with(String hole, String text) {
        return with(hole, List.of(text));
    }

    /** Fills a hole with lines, each indented as the hole is. */
    Template with(String hole, Collection<String> lines) {
        fillings.put(hole, lines);
        return this;
    }

    String render() throws IOException {
        try (InputStream in = requireNonNull(Template.class.getResourceAsStream(name + ".java.template"))) {
            return HOLE.matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .replaceAll(hole -> Matcher.quoteReplacement(requireNonNull(fillings.get(hole.group(2))).stream()
                            .map(line -> hole.group(1) + line)
                            .collect(Collectors.joining("\n"))));
        }
    }
}
