package dev.sluice.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.MemoryStore;
import dev.sluice.dataset.WatchedStore;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.store.Upload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kills or pauses a run before and after each of its store calls, and checks the promises of docs/publishing.md there. */
class InterruptionTest {
    private static final Duration NEVER_RENEWED = Duration.ofHours(1);
    private static final Duration SHORT_LEASE = Duration.ofMillis(4);
    private static final List<String> BYSTANDERS = List.of("t/_SUCCESS", "t/d=1/.crc", "t2/d=1/data_0");

    /** A call is known by what it does and how often that was done before, whatever order parallel calls take. */
    private record Point(String call, int occurrence, boolean after) {}

    /** A run whose calls pass a point one at a time. */
    private static final class Run {
        final WatchedStore store;
        final List<Point> passed = new ArrayList<>();
        private final Map<String, Integer> counts = new HashMap<>();
        private boolean dead;

        Run(Store lake, Point point, Consumer<Run> action) {
            BiConsumer<WatchedStore.Call, Boolean> pass = (call, after) -> {
                String name = call.method() + " "
                        + (call.method().equals("delete") ? "" : call.path().replaceAll("[0-9a-f-]{16,}", "*"));
                passed.add(new Point(name, counts.merge(name + after, 1, Integer::sum), after));
                if (passed.getLast().equals(point) && !dead) {
                    action.accept(this);
                }
                if (dead) {
                    throw new SluiceException(ErrorKind.TRY_AGAIN, "Killed");
                }
            };
            store = new WatchedStore(lake)
                    .oneAtATime()
                    .before(call -> pass.accept(call, false))
                    .after(call -> pass.accept(call, true));
        }

        void kill() {
            dead = true;
        }

        /** Whether the work succeeded. The only failure allowed is one that asks for another try. */
        boolean tries(Consumer<Store> work) {
            try {
                work.accept(store);
                return true;
            } catch (SluiceException e) {
                assertThat(e.kind()).as("%s", e).isEqualTo(ErrorKind.TRY_AGAIN);
                return false;
            }
        }
    }

    /** Waiting for a lease repeats a call any number of times, and the first few stand for all. */
    private static List<Point> pointsOf(Store lake, Consumer<Store> work) {
        Run run = new Run(lake, null, _ -> {});
        assertThat(run.tries(work)).isTrue();
        return List.copyOf(run.passed).stream()
                .filter(point -> point.occurrence <= 5)
                .toList();
    }

    private static void atEach(List<Point> points, Consumer<Point> check) {
        assertThat(points).hasSizeGreaterThan(5);
        for (Point point : points) {
            try {
                check.accept(point);
            } catch (AssertionError e) {
                throw new AssertionError("At " + point + ": " + e.getMessage(), e);
            }
        }
    }

    private static MemoryStore lakeOf(Scenario scenario) {
        MemoryStore lake = scenario.newLake();
        BYSTANDERS.forEach(path -> Job.put(lake, Scenario.LAKE + path, "bystander"));
        return lake;
    }

    private static List<String> seenBySluice(Store lake, Scenario scenario) {
        try {
            return new Job(lake).read(scenario.destination());
        } catch (SluiceException e) {
            assertThat(e).hasMessageContaining("There is no file");
            return List.of();
        }
    }

    /** Promises 1 to 3. */
    private static void checkReaders(Store lake, Scenario scenario) {
        List<String> others = Job.readAsOthers(lake, Scenario.LAKE);
        boolean recordWritten = DatasetRoot.possibleFor(scenario.destination()).stream()
                .anyMatch(root -> root.readHead(lake).isPresent());
        if (!recordWritten && scenario.hasHead()) {
            assertThat(others).isEqualTo(scenario.before());
        }
        assertThat(others.containsAll(scenario.before()) || others.containsAll(scenario.after()))
                .as("%s", others)
                .isTrue();
        assertThat(seenBySluice(lake, scenario)).isIn(scenario.before(), scenario.after());
    }

    /** Promises 4 and 6: every reader sees these words, and after a sweep there is nothing else but what was not ours. */
    private static void checkSettled(MemoryStore lake, Scenario scenario, List<List<String>> allowed) {
        List<String> seen = seenBySluice(lake, scenario);
        assertThat(seen).isIn(allowed).isEqualTo(Job.readAsOthers(lake, Scenario.LAKE));
        recover(lake, scenario);
        assertThat(lake.list(Scenario.LAKE, true, "").files())
                .extracting(file -> file.path().substring(Scenario.LAKE.length()))
                .filteredOn(path -> !path.endsWith(".parquet") && !path.endsWith(".json"))
                .containsExactlyElementsOf(BYSTANDERS);
        assertThat(lake.openUploads())
                .as("an upload whose id was never noted is empty, and stays only at a key that others use too")
                .allMatch(upload -> scenario.isFile() && upload.parts().isEmpty());
        assertThat(Job.readAsOthers(lake, Scenario.LAKE)).isEqualTo(seen);
    }

    private static void recover(Store lake, Scenario scenario) {
        Recovery.run(lake, scenario.destination(), Job.settings(SHORT_LEASE));
    }

    private static Consumer<Store> jobOf(Scenario scenario) {
        return store -> scenario.run(store, NEVER_RENEWED);
    }

    private static MemoryStore killedAt(Point point, Scenario scenario) {
        MemoryStore lake = lakeOf(scenario);
        new Run(lake, point, Run::kill).tries(jobOf(scenario));
        return lake;
    }

    @ParameterizedTest
    @EnumSource
    void aKilledRunIsMendedByARerunOrByRecover(Scenario scenario) {
        atEach(pointsOf(lakeOf(scenario), jobOf(scenario)), point -> {
            for (boolean recoverFirst : List.of(false, true)) {
                MemoryStore lake = killedAt(point, scenario);
                checkReaders(lake, scenario);
                if (recoverFirst) {
                    recover(lake, scenario);
                    checkSettled(lake, scenario, List.of(scenario.before(), scenario.after()));
                }
                scenario.run(lake, SHORT_LEASE);
                checkSettled(lake, scenario, List.of(scenario.after()));
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void aPausedRunIsOvertakenByItsOwnRetry(Scenario scenario) {
        atEach(pointsOf(lakeOf(scenario), jobOf(scenario)), point -> {
            MemoryStore lake = lakeOf(scenario);
            new Run(lake, point, _ -> {
                        checkReaders(lake, scenario);
                        scenario.run(lake, SHORT_LEASE);
                    })
                    .tries(jobOf(scenario));
            checkSettled(lake, scenario, List.of(scenario.after()));
        });
    }

    /** Promise 5. Every job here but OVERWRITE leaves day 9 alone, and that one replaces it unless it comes first. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.MATCH_NONE,
            names = {"CREATE", ".*FILE"})
    void aPausedRunAndOneOnAnotherPartitionBothLand(Scenario scenario) {
        List<String> both =
                Stream.concat(scenario.after().stream(), Stream.of("z9")).toList();
        atEach(pointsOf(lakeOf(scenario), jobOf(scenario)), point -> {
            MemoryStore lake = lakeOf(scenario);
            AtomicBoolean overtaken = new AtomicBoolean();
            Run run = new Run(lake, point, _ -> {
                new Job(lake, SHORT_LEASE)
                        .copy(Job.byDay(Scenario.TABLE, WriteMode.APPEND), "z", 9)
                        .commit();
                overtaken.set(true);
            });
            if (!run.tries(jobOf(scenario))) {
                scenario.run(lake, SHORT_LEASE);
            }
            checkSettled(
                    lake,
                    scenario,
                    scenario == Scenario.OVERWRITE || !overtaken.get()
                            ? List.of(scenario.after(), both)
                            : List.of(both));
        });
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"FILE", "LARGE_FILE"})
    void aRecoveryCanBeKilledOrOvertakenToo(Scenario scenario) {
        List<Point> swaps = pointsOf(lakeOf(scenario), jobOf(scenario)).stream()
                .filter(point -> point.after && point.call.matches("swap .*json"))
                .toList();
        checkRecoveries(scenario, () -> killedAt(swaps.get(0), scenario));
        checkRecoveries(scenario, () -> killedAt(swaps.get(1), scenario));
        checkRecoveries(scenario, () -> {
            MemoryStore lake = killedAt(swaps.get(0), scenario);
            lake.delete(lake.list(Scenario.LAKE, true, "").files().stream()
                    .map(StoredFile::path)
                    .filter(path -> path.endsWith(".staged"))
                    .limit(1)
                    .toList());
            return lake;
        });
        if (!killedAt(swaps.get(0), scenario).openUploads().isEmpty()) {
            for (boolean stagedToo : List.of(false, true)) {
                checkRecoveries(scenario, () -> withAnUploadDropped(killedAt(swaps.get(0), scenario), stagedToo));
            }
        }
    }

    private static MemoryStore withAnUploadDropped(MemoryStore lake, boolean stagedToo) {
        Upload dropped = Collections.min(lake.openUploads(), Comparator.comparing(Upload::path));
        lake.abort(dropped.path(), dropped.id());
        lake.delete(lake.list(Scenario.LAKE, true, "").files().stream()
                .map(StoredFile::path)
                .filter(path -> stagedToo && path.endsWith(".staged"))
                .toList());
        return lake;
    }

    private static void checkRecoveries(Scenario scenario, Supplier<MemoryStore> withOpenRecord) {
        Consumer<Store> recovery = store -> recover(store, scenario);
        atEach(pointsOf(withOpenRecord.get(), recovery), point -> {
            for (boolean killed : List.of(false, true)) {
                MemoryStore lake = withOpenRecord.get();
                new Run(lake, point, killed ? Run::kill : _ -> scenario.run(lake, SHORT_LEASE)).tries(recovery);
                checkReaders(lake, scenario);
                scenario.run(lake, SHORT_LEASE);
                checkSettled(lake, scenario, List.of(scenario.after()));
            }
        });
    }
}
