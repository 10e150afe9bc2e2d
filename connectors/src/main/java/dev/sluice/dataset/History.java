package dev.sluice.dataset;

import dev.sluice.store.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a head remembers of closed records. Times are milliseconds since 1970.
 *
 * @param runs those that committed, oldest first
 * @param adopted the attempts whose promotion another run finished, and when
 * @param withdrawn the paths that are not part of the dataset, though a request that lands late could bring them back
 */
public record History(List<String> runs, Map<String, Long> adopted, Map<String, Long> withdrawn, Trail trail) {
    static final History NONE = new History(List.of(), Map.of(), Map.of(), Trail.NONE);

    private static final int MAX_RUNS = 1000;

    /** How late a request is allowed to land. */
    private static final Duration WATCH = Duration.ofDays(1);

    History opening(long sequence, Change change) {
        return new History(runs, adopted, withdrawn, trail.with(sequence, change));
    }

    /** The attempt that was adopted may still be copying a file that this change removes. */
    History committing(Change change, int extraRuns) {
        List<String> newRuns = new ArrayList<>(runs);
        if (!change.run().isEmpty()) {
            newRuns.add(change.run());
        }
        // A backfill's extra runs are forgotten gradually, so that other jobs do not spoil its retry.
        int runsKept = Math.max(MAX_RUNS + extraRuns, runs.size() - 1);
        List<String> inDoubt = change.removes().stream()
                .map(StoredFile::path)
                .filter(path -> adopted.keySet().stream().anyMatch(Locations.name(path)::contains))
                .toList();
        return new History(
                newRuns.subList(Math.max(0, newRuns.size() - runsKept), newRuns.size()),
                adopted,
                with(withdrawn, inDoubt),
                trail);
    }

    History adopting(String attempt) {
        return new History(runs, with(adopted, List.of(attempt)), withdrawn, trail);
    }

    History withdrawing(List<String> paths) {
        return new History(runs, adopted, with(withdrawn, paths), trail);
    }

    History withoutExpired() {
        return new History(runs, recent(adopted), recent(withdrawn), trail);
    }

    private static Map<String, Long> with(Map<String, Long> times, List<String> names) {
        Map<String, Long> more = new LinkedHashMap<>(times);
        names.forEach(name -> more.put(name, System.currentTimeMillis()));
        return more;
    }

    private static Map<String, Long> recent(Map<String, Long> times) {
        Map<String, Long> kept = new LinkedHashMap<>(times);
        kept.values().removeIf(time -> time < System.currentTimeMillis() - WATCH.toMillis());
        return kept;
    }
}
