package dev.sluice.exec.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A stable sort of pairs of a signed word and a row. It splits by the highest bits in which a stretch's words differ. */
final class RadixSort {
    private static final int MAX_INSERTION_SORT = 32;

    /** Each bucket is a place being written in two arrays, and all those places should stay in cache. */
    private static final int MAX_DIGIT_BITS = 11;

    private final long[] keys;
    private final int[] rows;
    private final long[] spareKeys;
    private final int[] spareRows;
    private final List<int[]> bucketsByLevel = new ArrayList<>();

    RadixSort(long[] keys, int[] rows, long[] spareKeys, int[] spareRows) {
        this.keys = keys;
        this.rows = rows;
        this.spareKeys = spareKeys;
        this.spareRows = spareRows;
    }

    void sort(int from, int to) {
        sort(from, to, 0);
    }

    private void sort(int from, int to, int level) {
        if (to - from <= MAX_INSERTION_SORT) {
            insertionSort(from, to);
            return;
        }
        if (isSorted(from, to)) {
            return;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, keys[i]);
            max = Math.max(max, keys[i]);
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - digitBits);
        int buckets = (int) ((max - min) >>> shift) + 1;
        if (level == bucketsByLevel.size()) {
            bucketsByLevel.add(new int[1 << MAX_DIGIT_BITS]);
        }
        int[] ends = bucketsByLevel.get(level);
        distribute(from, to, min, shift, buckets, ends);
        if (shift > 0) {
            sortBuckets(from, buckets, ends, level);
        }
    }

    /** Small buckets that lie side by side are left to one insertion sort, which never moves a pair out of its own. */
    private void sortBuckets(int from, int buckets, int[] ends, int level) {
        int unsorted = from;
        for (int bucket = 0, start = from; bucket < buckets; start = ends[bucket++]) {
            if (ends[bucket] - start > MAX_INSERTION_SORT) {
                insertionSort(unsorted, start);
                sort(start, ends[bucket], level + 1);
                unsorted = ends[bucket];
            }
        }
        insertionSort(unsorted, ends[buckets - 1]);
    }

    private boolean isSorted(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (keys[i - 1] > keys[i]) {
                return false;
            }
        }
        return true;
    }

    /** Moves the pairs into buckets, and leaves where each ends in {@code next}. */
    private void distribute(int from, int to, long min, int shift, int buckets, int[] next) {
        Arrays.fill(next, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            next[(int) ((keys[i] - min) >>> shift)]++;
        }
        for (int bucket = 0, start = from; bucket < buckets; bucket++) {
            int count = next[bucket];
            next[bucket] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            int place = next[(int) ((keys[i] - min) >>> shift)]++;
            spareKeys[place] = keys[i];
            spareRows[place] = rows[i];
        }
        System.arraycopy(spareKeys, from, keys, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            int row = rows[i];
            int place = i;
            for (; place > from && keys[place - 1] > key; place--) {
                keys[place] = keys[place - 1];
                rows[place] = rows[place - 1];
            }
            keys[place] = key;
            rows[place] = row;
        }
    }
}
