package dev.sluice.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.dataset.Change;
import dev.sluice.dataset.Head;
import dev.sluice.dataset.MemoryStore;
import dev.sluice.dataset.Refusals;
import dev.sluice.dataset.SharedListings;
import dev.sluice.dataset.WatchedStore;
import dev.sluice.error.ErrorKind;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs that publish other partitions of one dataset at the same time. */
class NeighboursTest {
    private static final String TABLE = "s3://lake/t";
    private static final Destination REPLACE = Job.byDay(TABLE, WriteMode.OVERWRITE_PARTITIONS);

    private final MemoryStore lake = new MemoryStore(1000);

    @BeforeEach
    void fill() {
        new Job(lake).copy(REPLACE, "old", 1, 2, 3).commit();
    }

    private static PartitionFilter day(long day) {
        return (_, partitions) -> partitions.stream()
                .map(values -> values.getFirst().word() == day)
                .toList();
    }

    private static boolean isListing(WatchedStore.Call call) {
        return call.method().equals("list");
    }

    @Test
    void aReaderIsNotHeldUpByPromotionsOfOtherPartitions() {
        Job reader = new Job(new WatchedStore(lake).after(_ -> publishAlone(3)));
        assertThat(reader.read(TABLE + "/**", day(1))).containsExactly("old1");
        assertThat(reader.read(TABLE + "/**", day(2))).containsExactly("old2");
        Refusals.assertRefused(() -> reader.read(TABLE + "/**", day(3)), ErrorKind.TRY_AGAIN, TABLE);
    }

    private synchronized void publishAlone(int day) {
        new Job(lake).copy(REPLACE, "new", day).commit();
    }

    @Test
    void aChangeThatTheHeadHasForgottenCountsAsAnywhere() {
        Job reader = new Job(lake);
        reader.read(TABLE + "/d=1/*");
        publishAlone(2);
        IntStream.range(0, 40).forEach(_ -> publishAlone(3));
        Refusals.assertRefused(() -> reader.read(TABLE + "/d=2/*"), ErrorKind.TRY_AGAIN, "while this one was reading");
    }

    @Test
    void aWriterListsAgainOnlyIfItsOwnPartitionChanged() {
        for (int neighbour : List.of(2, 1)) {
            AtomicInteger listings = new AtomicInteger();
            Job writer = new Job(
                            new WatchedStore(lake).before(call -> listings.addAndGet(isListing(call) ? 1 : 0)),
                            Duration.ofMinutes(10))
                    .copy(REPLACE, "own", 1);
            publishAlone(neighbour);
            listings.set(0);
            writer.commit();
            assertThat(listings.get() > 0).isEqualTo(neighbour == 1);
            assertThat(Job.readAsOthers(lake, TABLE + "/")).containsExactly("new2", "old3", "own1");
        }
    }

    @Test
    void aSharedListingIsHeldAgainstTheHead() {
        PublishSettings settings =
                Job.settings(Job.LEASE).withSeries(new Series(3, new SharedListings(Duration.ofMinutes(10))));
        AtomicInteger listings = new AtomicInteger();
        Store counted = new WatchedStore(lake).before(call -> listings.addAndGet(isListing(call) ? 1 : 0));
        new Job(counted, settings).read(TABLE + "/**", day(1));
        listings.set(0);
        assertThat(new Job(counted, settings).read(TABLE + "/**", day(2))).containsExactly("old2");
        assertThat(listings).hasValue(1);

        publishAlone(4);
        assertThat(new Job(counted, settings).read(TABLE + "/**", day(4))).containsExactly("new4");
    }

    @Test
    void aBackfillsRunsAreRememberedThoughThereAreOverAThousand() {
        Head head = Head.ABSENT;
        for (int i = 0; i < 2500; i++) {
            head = committed(head, "run" + i, i < 1000 ? 0 : 1500);
        }
        for (int i = 0; i < 500; i++) {
            head = committed(head, "other" + i, 0);
        }
        assertThat(head.history().runs()).hasSize(2000).startsWith("run1000");
    }

    private static Head committed(Head head, String run, int extraRuns) {
        return head.publishing(new Change("a", run, List.of(), List.of()))
                .cleaning(extraRuns)
                .idle();
    }
}
