package dev.sluice.dataset;

import static dev.sluice.dataset.Filters.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.store.PathOrder;
import dev.sluice.store.Store;
import dev.sluice.type.Value;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What is asked of a remote store. */
class ListingTest {
    private static final String ROOT = "s3://lake/t/";
    private static final MemoryStore YEAR = new MemoryStore(1000);

    static {
        for (int i = 0; i < 365 * 24; i++) {
            YEAR.put(ROOT + "dt=" + LocalDate.ofYearDay(2026, 1 + i / 24) + "/h=" + i % 24 + "/a.p", new byte[1]);
        }
    }

    private final WatchedStore year = new WatchedStore(YEAR);

    private static List<DataFile> files(Store store, String pattern, PartitionFilter filter) {
        return new Datasets(store)
                .open(List.of(ROOT + pattern), HiveOptions.DETECT, filter)
                .files(filter);
    }

    @Test
    void entersOnlyTheWantedDays() {
        assertThat(files(year, "**", where("dt", Set.of("2026-05-08", "2026-07-01")::contains)))
                .hasSize(48);
        assertThat(year.paths("list"))
                .containsExactlyInAnyOrder(ROOT, ROOT + "dt=2026-05-08/", ROOT + "dt=2026-07-01/");
        assertThat(year.paths("get")).containsExactly("s3://lake/_sluice/t/head.json", "s3://lake/_sluice/t/head.json");
    }

    @Test
    void listsARangeOfDaysInAFewPieces() {
        PartitionFilter spring = where("dt", day -> day.compareTo("2026-04") > 0 && day.compareTo("2026-07") < 0);
        assertThat(files(year, "**", spring)).hasSize(91 * 24);
        assertThat(year.paths("list"))
                .containsExactlyInAnyOrder(ROOT, ROOT + "dt=2026-04-", ROOT + "dt=2026-05-", ROOT + "dt=2026-06-");
    }

    @Test
    void listsEverythingInAboutOneCallAPage() {
        assertThat(files(year, "**", PartitionFilter.ALL)).hasSize(8760);
        assertThat(year.paths("list")).hasSizeLessThanOrEqualTo(14);
    }

    @Test
    void doesNotListDayByDayForAnHour() {
        assertThat(files(year, "*/*/*.p", where("h", "3"::equals))).hasSize(365);
        assertThat(year.paths("list")).hasSizeLessThanOrEqualTo(14);
    }

    @Test
    void prunesInsideFoldersThatAreLargerThanAPage() {
        MemoryStore large = new MemoryStore(10);
        IntStream.range(0, 400).forEach(i -> large.put(ROOT + "d=" + i % 2 + "/h=" + i / 40 + "/" + i, new byte[1]));
        WatchedStore store = new WatchedStore(large);
        assertThat(files(store, "**", where("h", "3"::equals))).hasSize(40);
        assertThat(store.paths("list")).hasSizeLessThanOrEqualTo(9);
    }

    @Test
    void startsAtTheLiteralPartOfAName() {
        assertThat(files(year, "dt=2026-02-*/h=1/*", PartitionFilter.ALL)).hasSize(28);
        assertThat(year.paths("list")).containsOnly(ROOT + "dt=2026-02-");
    }

    @Test
    void samplesWithoutListingEverythingWhenNoDayIsWanted() {
        assertThat(files(year, "**", where("dt", _ -> false))).isEmpty();
        assertThat(year.paths("list")).containsExactly(ROOT, ROOT + "dt=2026-12-31/");
    }

    @Test
    void keepsTheListingWhenTheHeadIsForbidden() {
        year.before(call -> {
            if (call.method().equals("get")) {
                throw SluiceException.usage("Access denied");
            }
        });
        assertThat(files(year, "**", where("dt", "2026-05-08"::equals))).hasSize(24);
    }

    @Property(tries = 300, seed = "17")
    void findsExactlyTheWantedFilesAtAnyPageSize(@ForAll long seed) {
        Random random = new Random(seed);
        MemoryStore store = new MemoryStore(1 + random.nextInt(12));
        List<String> alphabet = List.of("a", "b", "-", "!", "0", "\uFFFD", "😀", "😁");
        Supplier<String> word = () -> "x"
                + IntStream.range(0, random.nextInt(3))
                        .mapToObj(_ -> alphabet.get(random.nextInt(alphabet.size())))
                        .collect(Collectors.joining());
        int salt = 1 + random.nextInt(5);
        Predicate<String> wanted = value -> Math.floorMod(value.hashCode(), salt) != 1;
        Set<String> expected = new TreeSet<>(PathOrder::compare);
        for (int i = random.nextInt(200); i >= 0; i--) {
            String outer = word.get();
            String inner = word.get();
            String folder = ROOT + "a=" + outer + "/b=" + inner + "/";
            store.put(folder + i, new byte[1]);
            store.put(folder + List.of("", "_SUCCESS", "_temporary/0").get(i % 3), new byte[0]);
            if (wanted.test(outer) && wanted.test(inner)) {
                expected.add(folder + i);
            }
        }
        PartitionFilter filter = (_, partitions) -> partitions.stream()
                .map(values -> values.stream().map(Value::text).allMatch(wanted))
                .toList();
        assertThat(files(store, "**", filter)).extracting(DataFile::path).containsExactlyElementsOf(expected);
    }
}
