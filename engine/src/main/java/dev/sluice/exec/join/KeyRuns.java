package dev.sluice.exec.join;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.WordArray;

/** Notes each build row's key, which costs nothing until one repeats, and then groups the rows by key. */
final class KeyRuns {
    private final WordArray laterKeys;
    private int uniqueRows;
    private int rows;

    KeyRuns(MemoryAccount memory) {
        laterKeys = new WordArray(memory);
    }

    void add(int[] keyIds, int count, int keysSoFar) {
        if (keysSoFar == rows + count) {
            uniqueRows = keysSoFar;
        } else {
            laterKeys.ensureCapacity((long) rows + count - uniqueRows);
            for (int i = 0; i < count; i++) {
                laterKeys.set(rows - uniqueRows + i, keyIds[i]);
            }
        }
        rows += count;
    }

    /** A counting sort. {@code runStarts} has one more place than there are keys. */
    void group(int[] runStarts, int[] rowsByKey) {
        for (int row = 0; row < rows; row++) {
            runStarts[keyOf(row)]++;
        }
        for (int key = 1; key < runStarts.length; key++) {
            runStarts[key] += runStarts[key - 1];
        }
        for (int row = rows - 1; row >= 0; row--) {
            rowsByKey[--runStarts[keyOf(row)]] = row;
        }
        laterKeys.clear();
    }

    private int keyOf(int row) {
        return row < uniqueRows ? row : (int) laterKeys.get(row - uniqueRows);
    }
}
