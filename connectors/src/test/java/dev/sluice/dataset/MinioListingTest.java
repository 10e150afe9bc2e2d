package dev.sluice.dataset;

import static dev.sluice.dataset.Filters.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.PartitionFilter;
import dev.sluice.store.Stores;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.type.Value;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Range listings and escaped names against a real server. */
class MinioListingTest {
    private final MinioServer minio = MinioServer.shared();
    private final String bucket = minio.newBucket();

    private List<String> keysOf(PartitionFilter filter) {
        try (Stores store = new Stores(minio.environment())) {
            return new Datasets(store)
                    .open(List.of("s3a://" + bucket + "/t/**"), HiveOptions.DETECT, filter).files(filter).stream()
                            .map(file -> Filters.text(file.partition().getFirst()))
                            .toList();
        }
    }

    @Test
    void listsRangesThatStartAndEndAnywhere() {
        List<String> days = IntStream.range(20, 70)
                .mapToObj(day -> LocalDate.ofYearDay(2026, day).toString())
                .toList();
        Parallel.forEach(days, day -> minio.put(bucket, "t/dt=" + day + "/h=1/a.p", new byte[1]));
        for (String marker : List.of("dt=2026-01-25/", "dt=2026-01-25_$folder$", "_SUCCESS", "_temporary/0/a.p")) {
            minio.put(bucket, "t/" + marker, new byte[0]);
        }
        for (List<String> wanted : List.of(days, days.subList(5, 6), days.subList(5, 9), days.subList(9, 43))) {
            assertThat(keysOf(where("dt", wanted::contains))).isEqualTo(wanted);
        }
    }

    @Test
    void filtersOnEscapedValues() {
        List<String> values = List.of("x+y", "x y", "x/y", "5%", "%2F", "x=y", "ü", "", "NULL");
        for (String value : values) {
            minio.put(bucket, "t/" + HiveSegment.of("k", Value.ofText(value)).name() + "/a.p", new byte[1]);
        }
        assertThat(keysOf(PartitionFilter.ALL)).containsExactlyInAnyOrderElementsOf(values);
        values.forEach(value -> assertThat(keysOf(where("k", value::equals))).containsExactly(value));
    }
}
