package dev.sluice.sql;

import java.util.List;
import java.util.Locale;

/** Parses the name of a type. The standard's spellings become the ones that DuckDB prints; others stay as written. */
final class TypeParser {
    private static final int MAX_MODIFIER_DIGITS = 9;

    private TypeParser() {}

    static TypeName type(Tokens tokens) {
        if (tokens.is("struct") || tokens.is("map") || tokens.is("union") || tokens.is("row") || tokens.is("enum")) {
            throw tokens.unsupported("A cast to " + tokens.peek().key().toUpperCase(Locale.ROOT));
        }
        if (!tokens.isName()) {
            throw tokens.expected("a type");
        }
        Token word = tokens.next();
        String name = switch (word.key()) {
            case "int", "integer" -> "INTEGER";
            case "dec", "decimal", "numeric" -> "DECIMAL";
            case "real", "float" -> "FLOAT";
            case "double" -> tokens.accept("precision") ? "DOUBLE" : word.text();
            case "char", "character", "varchar" -> {
                tokens.accept("varying");
                yield "VARCHAR";
            }
            case "smallint", "bigint", "boolean", "time", "timestamp", "interval" ->
                word.key().toUpperCase(Locale.ROOT);
            default -> word.text();
        };
        List<Integer> modifiers = tokens.is("(") ? tokens.bracketedList(() -> modifier(tokens)) : List.of();
        if (tokens.accept("with", "time", "zone")) {
            name += " WITH TIME ZONE";
        } else {
            tokens.accept("without", "time", "zone");
        }
        int listDepth = 0;
        for (; tokens.accept("[", "]"); listDepth++) {
            tokens.wrap();
        }
        tokens.refuse("An array of fixed size", "[");
        return new TypeName(name, modifiers, listDepth);
    }

    private static int modifier(Tokens tokens) {
        String digits = tokens.peek().text();
        if (!tokens.is(Token.Kind.NUMBER)
                || digits.length() > MAX_MODIFIER_DIGITS
                || !digits.chars().allMatch(Character::isDigit)) {
            throw tokens.expected("a small whole number");
        }
        return Integer.parseInt(tokens.next().text());
    }
}
