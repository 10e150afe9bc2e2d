package dev.sluice.sql;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A type as written, such as {@code DECIMAL(10, 2)[]}.
 *
 * @param listDepth how many pairs of square brackets follow
 */
public record TypeName(String name, List<Integer> modifiers, int listDepth) {
    static TypeName of(String name) {
        return new TypeName(name, List.of(), 0);
    }

    @Override
    public String toString() {
        String inBrackets = modifiers.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
        return name + (modifiers.isEmpty() ? "" : inBrackets) + "[]".repeat(listDepth);
    }
}
