package dev.sluice.rows;

import dev.sluice.vector.Dictionary;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column's values into words, such as ids or hashes, working out each dictionary entry only once. It serves
 * one thread.
 */
public final class EntryCache {
    /** A word that is worked out afresh whenever it is met. */
    private static final long UNKNOWN = Long.MIN_VALUE;

    /** A dictionary is cached once this many of its entries for each row seen is no great cost to clear. */
    private static final int ENTRIES_PER_ROW = 16;

    /** Works out the word for one value, which may be NULL. */
    public interface Mapping {
        long wordOf(FlatVector values, int row);
    }

    private @Nullable Dictionary dictionary;
    private long rowsSeen;
    private boolean caching;
    private long[] words = {};

    /** The mapping must give the same words in every call, until {@link #forget}. */
    public void map(Vector vector, int count, Mapping mapping, long[] into) {
        FlatVector values = vector.values();
        int[] ids = vector.ids();
        if (!(vector instanceof DictionaryVector coded && caches(coded.dictionary(), count))) {
            for (int i = 0; i < count; i++) {
                into[i] = mapping.wordOf(values, ids[i]);
            }
        } else if (!gather(words, ids, count, into)) {
            for (int i = 0; i < count; i++) {
                if (words[ids[i]] == UNKNOWN) {
                    words[ids[i]] = mapping.wordOf(values, ids[i]);
                }
                into[i] = words[ids[i]];
            }
        }
    }

    public void forget() {
        dictionary = null;
    }

    /** Tells whether all words were known. */
    private static boolean gather(long[] words, int[] ids, int count, long[] into) {
        boolean known = true;
        for (int i = 0; i < count; i++) {
            long word = words[ids[i]];
            into[i] = word;
            known &= word != UNKNOWN;
        }
        return known;
    }

    private boolean caches(Dictionary next, int count) {
        if (next != dictionary) {
            dictionary = next;
            rowsSeen = 0;
            caching = false;
        }
        rowsSeen += count;
        if (!caching && rowsSeen * ENTRIES_PER_ROW >= next.size()) {
            if (words.length < next.size()) {
                words = new long[next.size()];
            }
            Arrays.fill(words, 0, next.size(), UNKNOWN);
            caching = true;
        }
        return caching;
    }
}
