package dev.sluice.exec.join;

/** Sorts a range of longs in place, and an array of rows along with it. A heap sort needs no memory, whatever the size. */
final class PairSort {
    private PairSort() {}

    static void sort(long[] keys, int[] rows, int from, int to) {
        int size = to - from;
        for (int parent = size / 2 - 1; parent >= 0; parent--) {
            sink(keys, rows, from, parent, size);
        }
        for (int last = size - 1; last > 0; last--) {
            swap(keys, rows, from, from + last);
            sink(keys, rows, from, 0, last);
        }
    }

    private static void sink(long[] keys, int[] rows, int base, int start, int size) {
        for (int parent = start, child; (child = 2 * parent + 1) < size; parent = child) {
            child += child + 1 < size && keys[base + child + 1] > keys[base + child] ? 1 : 0;
            if (keys[base + parent] >= keys[base + child]) {
                return;
            }
            swap(keys, rows, base + parent, base + child);
        }
    }

    private static void swap(long[] keys, int[] rows, int i, int j) {
        long key = keys[i];
        keys[i] = keys[j];
        keys[j] = key;
        int row = rows[i];
        rows[i] = rows[j];
        rows[j] = row;
    }
}
