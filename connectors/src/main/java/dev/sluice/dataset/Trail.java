package dev.sluice.dataset;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Where a dataset's latest promotions added or removed files. It lets a listing of other partitions outlive a change of
 * the head, without which runs that publish side by side would keep each other listing.
 *
 * @param touches oldest first, and with no promotion left out after the first
 */
public record Trail(List<Touch> touches) {
    static final Trail NONE = new Trail(List.of());

    /** Every path starts with it. */
    static final String ANYWHERE = "";

    /** The head is rewritten three times a promotion, so these keep it small. */
    private static final int MAX_PROMOTIONS = 32;

    private static final int MAX_TOUCHES = 256;
    private static final int MAX_TOUCHES_OF_ONE = 64;

    /** A folder in or below which the record that was opened at this sequence has files. */
    record Touch(long sequence, String folder) {}

    Trail with(long sequence, Change change) {
        List<Touch> all = new ArrayList<>(touches);
        foldersOf(change).forEach(folder -> all.add(new Touch(sequence, folder)));
        while (all.size() > MAX_TOUCHES
                || all.stream().mapToLong(Touch::sequence).distinct().count() > MAX_PROMOTIONS) {
            long oldest = all.getFirst().sequence;
            all.removeIf(touch -> touch.sequence == oldest);
        }
        return new Trail(all);
    }

    private static Set<String> foldersOf(Change change) {
        Set<String> folders = new TreeSet<>();
        change.adds().forEach(add -> folders.add(Locations.parent(add.path())));
        change.removes().forEach(file -> folders.add(Locations.parent(file.path())));
        if (folders.size() <= MAX_TOUCHES_OF_ONE) {
            return folders;
        }
        String common = folders.iterator().next();
        for (String folder : folders) {
            while (!folder.startsWith(common)) {
                common = Locations.parent(common);
            }
        }
        return Set.of(common);
    }

    /** Of the record that is open in this earlier head, and of all later ones. */
    List<String> foldersSince(Head earlier) {
        long first = earlier.sequence()
                + switch (earlier.phase()) {
                    case IDLE -> 1;
                    case PUBLISHING -> 0;
                    case CLEANING, UNDOING -> -1;
                };
        if (touches.isEmpty() || touches.getFirst().sequence > first) {
            return List.of(ANYWHERE);
        }
        return touches.stream()
                .filter(touch -> touch.sequence >= first)
                .map(Touch::folder)
                .toList();
    }
}
