package dev.sluice.ducklake.read;

/** Where a row is, in one number: a file's number above its place in that file, or the complement of an inlined row's id. */
public final class Locators {
    private Locators() {}

    static long inFile(long fileNumber, long position) {
        return fileNumber << Integer.SIZE | position;
    }

    static long inlined(long rowId) {
        return ~rowId;
    }

    public static boolean isInlined(long locator) {
        return locator < 0;
    }

    public static long rowId(long locator) {
        return ~locator;
    }

    public static int fileNumber(long locator) {
        return (int) (locator >>> Integer.SIZE);
    }

    public static int position(long locator) {
        return (int) locator;
    }
}
