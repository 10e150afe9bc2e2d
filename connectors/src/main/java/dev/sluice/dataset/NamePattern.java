package dev.sluice.dataset;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** One segment of a glob: {@code *}, {@code ?}, {@code [a-c]}, {@code [!a-c]} and {@code \} before a literal. */
final class NamePattern {
    private static final IntPredicate ANY_RUN = _ -> false;

    private final String text;
    private final List<IntPredicate> parts = new ArrayList<>();

    NamePattern(String text) {
        this.text = text;
        int[] chars = text.codePoints().toArray();
        int at = 0;
        while (at < chars.length) {
            int c = chars[at++];
            int setEnd = c == '[' ? setEnd(chars, at) : -1;
            if (c == '*') {
                parts.add(ANY_RUN);
            } else if (c == '?') {
                parts.add(_ -> true);
            } else if (setEnd >= 0) {
                parts.add(set(Arrays.copyOfRange(chars, at, setEnd)));
                at = setEnd + 1;
            } else {
                int literal = c == '\\' && at < chars.length ? chars[at++] : c;
                parts.add(other -> other == literal);
            }
        }
    }

    /** Whether this is {@code **}, which stands for any number of folders. */
    boolean isRecursive() {
        return text.equals("**");
    }

    /** A hidden name matches only a pattern that is spelt like one. */
    boolean matches(String name, boolean isFolder) {
        return (!Locations.isHidden(name, isFolder) || Locations.isHidden(text, isFolder)) && matches(name);
    }

    private boolean matches(String name) {
        int part = 0;
        int at = 0;
        // Only the latest star ever needs to take more, which keeps the time quadratic at worst.
        int partAfterStar = -1;
        int starEnd = 0;
        while (at < name.length()) {
            if (isStar(part)) {
                partAfterStar = ++part;
                starEnd = at;
            } else if (part < parts.size() && parts.get(part).test(name.codePointAt(at))) {
                part++;
                at = name.offsetByCodePoints(at, 1);
            } else if (partAfterStar >= 0) {
                part = partAfterStar;
                starEnd = name.offsetByCodePoints(starEnd, 1);
                at = starEnd;
            } else {
                return false;
            }
        }
        while (isStar(part)) {
            part++;
        }
        return part == parts.size();
    }

    private boolean isStar(int part) {
        return part < parts.size() && ANY_RUN.equals(parts.get(part));
    }

    /** The place of the closing bracket, or -1. A bracket that comes first is a member. */
    private static int setEnd(int[] chars, int start) {
        int firstMember = start < chars.length && chars[start] == '!' ? start + 1 : start;
        for (int i = firstMember + 1; i < chars.length; i++) {
            if (chars[i] == ']') {
                return i;
            }
        }
        return -1;
    }

    private static IntPredicate set(int[] members) {
        boolean negated = members[0] == '!';
        return c -> {
            int at = negated ? 1 : 0;
            while (at < members.length) {
                int last = at + 2 < members.length && members[at + 1] == '-' ? at + 2 : at;
                if (members[at] <= c && c <= members[last]) {
                    return !negated;
                }
                at = last + 1;
            }
            return negated;
        };
    }
}
