package dev.sluice.ducklake.model;

import dev.sluice.type.Keywords;
import java.util.ArrayList;
import java.util.List;

/** Names in double quotes, as a catalog's lists and its SQL have them. */
public final class QuotedNames {
    private QuotedNames() {}

    public static String quote(String name) {
        return Keywords.inQuotes(name);
    }

    /** Splits at the commas that are outside quotes. */
    public static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at <= list.length() && !list.isEmpty(); at++) {
            if (at == list.length() || (list.charAt(at) == ',' && !quoted)) {
                items.add(list.substring(start, at));
                start = at + 1;
            } else if (list.charAt(at) == '"') {
                quoted = !quoted;
            }
        }
        return items;
    }

    /** Drops the quotes of all names in the text. */
    public static String unquote(String text) {
        StringBuilder plain = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            // A quote that opens straight after one that closed is a doubled one.
            if (next != '"' || (!quoted && at > 0 && text.charAt(at - 1) == '"')) {
                plain.append(next);
            }
            quoted ^= next == '"';
        }
        return plain.toString();
    }
}
