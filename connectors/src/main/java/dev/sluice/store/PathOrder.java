package dev.sluice.store;

/** The order of paths in a {@link Listing}. */
public final class PathOrder {
    private PathOrder() {}

    /** Compares by UTF-8 bytes, which differs from {@link String#compareTo} above U+FFFF. */
    public static int compare(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
