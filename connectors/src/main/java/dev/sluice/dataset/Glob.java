package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A path that may hold wildcards. Its methods take canonical paths. */
final class Glob {
    private final String written;
    private final String writtenBase;
    private final String base;
    private final String prefix;
    private final List<NamePattern> segments = new ArrayList<>();

    Glob(String written) {
        this(written, written);
    }

    private Glob(String written, String shown) {
        this.written = shown;
        if (indexOfAny(written, "*?[") < 0) {
            writtenBase = written;
            base = Locations.canonical(written);
            prefix = base;
            return;
        }
        int wildcard = indexOfAny(written, "*?[\\");
        writtenBase = written.substring(0, written.lastIndexOf('/', wildcard) + 1);
        if (writtenBase.endsWith("://")) {
            throw SluiceException.usage("'" + written + "' has a wildcard in its bucket's name; name the bucket");
        }
        base = Locations.canonicalFolder(writtenBase);
        prefix = base + written.substring(writtenBase.length(), wildcard);
        for (String segment : Locations.segments(written.substring(writtenBase.length()))) {
            segments.add(new NamePattern(segment));
        }
        if (segments.getLast().isRecursive()) {
            segments.add(new NamePattern("*"));
        }
    }

    String written() {
        return written;
    }

    /** For a plain path that turns out to be a folder: the files that DuckDB reads in it. */
    Glob asFolder(String extension) {
        return new Glob(
                written.replace("\\", "\\\\") + (written.endsWith("/") ? "" : "/") + "**/*" + extension, written);
    }

    boolean isPlainFile() {
        return segments.isEmpty();
    }

    /** The folder above the first wildcard, or the plain file. */
    String base() {
        return base;
    }

    /** All that comes before the first wildcard. */
    String prefix() {
        return prefix;
    }

    /** A path under the base as the user would spell it, without the working folder and its {@code key=value} names. */
    String asWritten(String path) {
        return writtenBase + path.substring(base.length());
    }

    boolean matches(String file) {
        if (isPlainFile()) {
            return file.equals(base);
        }
        return file.startsWith(base)
                && segments.getLast().matches(Locations.name(file), false)
                && segmentsDueIn(Locations.parent(file)).get(segments.size() - 1);
    }

    /** Whether a file at any depth in this folder under the base could match. */
    boolean mayEnter(String folder) {
        return !segmentsDueIn(folder).isEmpty();
    }

    /** Whether a walk with this descent could find a file in or below any folder. */
    boolean reaches(String folder, FolderCache.Descent descent) {
        if (!folder.startsWith(prefix)) {
            return prefix.startsWith(folder);
        }
        for (String level = folder; level.length() > base.length(); level = Locations.parent(level)) {
            if (descent.choose(List.of(level)).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** The segments that an entry of this folder could be matched against. */
    private BitSet segmentsDueIn(String folder) {
        BitSet due = new BitSet();
        reach(due, 0);
        for (String name : Locations.segments(folder.substring(base.length()))) {
            BitSet next = new BitSet();
            for (int i = due.nextSetBit(0); i >= 0 && i < segments.size() - 1; i = due.nextSetBit(i + 1)) {
                if (segments.get(i).matches(name, true)) {
                    reach(next, segments.get(i).isRecursive() ? i : i + 1);
                }
            }
            due = next;
        }
        return due;
    }

    private void reach(BitSet due, int segment) {
        int last = segment;
        while (segments.get(last).isRecursive()) {
            last++;
        }
        due.set(segment, last + 1);
    }

    private static int indexOfAny(String text, String chars) {
        for (int i = 0; i < text.length(); i++) {
            if (chars.indexOf(text.charAt(i)) >= 0) {
                return i;
            }
        }
        return -1;
    }
}
