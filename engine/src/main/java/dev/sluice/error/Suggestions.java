package dev.sluice.error;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;

/** Finds what a misspelt name was meant to be. */
public final class Suggestions {
    /** One slip is forgiven for this many characters, and one more in any case. */
    private static final int CHARACTERS_PER_SLIP = 4;

    private Suggestions() {}

    /** A sentence to append to a message, such as {@code ". Did you mean x?"}, or nothing if no name is close. */
    public static String forName(String written, Collection<String> known) {
        String suggestion = "";
        int limit = 1 + written.length() / CHARACTERS_PER_SLIP;
        for (String name : known) {
            if (Math.abs(name.length() - written.length()) <= limit) {
                int distance = distance(written.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
                if (distance <= limit && distance < written.length()) {
                    suggestion = ". Did you mean " + name + "?";
                    limit = distance - 1;
                }
            }
        }
        return suggestion;
    }

    /** The fewest insertions, deletions and replacements that turn one into the other. */
    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
