package dev.sluice.dataset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Wanted folders that are neighbours among their {@code siblings}, so that one recursive listing can cover them. */
record FolderRun(List<String> siblings, int start, int end) {
    /** Longer runs tend to need several pages, which are better fetched side by side. */
    private static final int LONG_RUN = 128;
    /** Listing this many unwanted folders costs less than another request. */
    private static final int CHEAP_OVERSHOOT = 16;

    private static final int MAX_PIECES = 16;

    static List<FolderRun> among(List<String> siblings, Set<String> wanted) {
        List<FolderRun> runs = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= siblings.size(); i++) {
            if (i == siblings.size() || !wanted.contains(siblings.get(i))) {
                if (start < i) {
                    runs.add(new FolderRun(siblings, start, i));
                }
                start = i + 1;
            }
        }
        return runs;
    }

    List<String> folders() {
        return siblings.subList(start, end);
    }

    int size() {
        return end - start;
    }

    /** The longest prefix that all the folders share. */
    String prefix() {
        String first = siblings.get(start);
        String last = siblings.get(end - 1);
        int length = 0;
        while (length < first.length() && first.codePointAt(length) == last.codePointAt(length)) {
            length = first.offsetByCodePoints(length, 1);
        }
        return first.substring(0, length);
    }

    /** The folders after the first {@code skipped}, in runs of {@code length}. */
    List<FolderRun> chunks(int skipped, int length) {
        List<FolderRun> chunks = new ArrayList<>();
        for (int from = start + skipped; from < end; from += length) {
            chunks.add(new FolderRun(siblings, from, Math.min(end, from + length)));
        }
        return chunks;
    }

    /**
     * Cuts the run where its names part, such as days into months, while that gives few pieces. A listing has no upper
     * bound but its prefix, so such pieces do not run on into each other or into unwanted folders.
     */
    List<FolderRun> pieces() {
        List<FolderRun> pieces = new ArrayList<>();
        Deque<FolderRun> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            FolderRun run = open.removeFirst();
            List<FolderRun> parts = run.size() > LONG_RUN || run.overshoots() ? run.byNextCharacter() : List.of();
            if (parts.size() > 1 && pieces.size() + open.size() + parts.size() <= MAX_PIECES) {
                open.addAll(parts);
            } else {
                pieces.add(run);
            }
        }
        return pieces;
    }

    private boolean overshoots() {
        int tooFar = end + Math.max(CHEAP_OVERSHOOT, size() / 2);
        return tooFar < siblings.size() && siblings.get(tooFar).startsWith(prefix());
    }

    private List<FolderRun> byNextCharacter() {
        int at = prefix().length();
        List<FolderRun> parts = new ArrayList<>();
        int from = start;
        for (int i = start + 1; i <= end; i++) {
            if (i == end
                    || siblings.get(i).codePointAt(at) != siblings.get(from).codePointAt(at)) {
                parts.add(new FolderRun(siblings, from, i));
                from = i;
            }
        }
        return parts;
    }
}
