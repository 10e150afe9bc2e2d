package dev.sluice.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.Sluice;
import dev.sluice.api.SluiceFailure;
import dev.sluice.memory.Demand;
import dev.sluice.report.Sizing;
import dev.sluice.testkit.DuckDb;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviceTest {
    private static final long GIB = 1L << 30;
    private static final Optional<Advice.Partitions> DAYS = Optional.of(new Advice.Partitions("dt", 90, GIB));

    @TempDir
    Path folder;

    private static Sizing advice(
            long workingSet, long spilled, Demand.Shortage shortage, Optional<Advice.Partitions> partitions) {
        return Advice.of(new Advice.Measured("a join", workingSet, spilled, GIB, false, shortage, partitions));
    }

    @Test
    void theWayFollowsTheSizeAndWhatRanOut() {
        assertThat(advice(GIB / 2, 0, Demand.Shortage.NONE, DAYS))
                .returns(Sizing.Way.NONE, Sizing::way)
                .returns(
                        "The largest working set was 512.0 MiB, in a join, with 1.0 GiB of memory for data; nothing was spilled",
                        Sizing::message);
        assertThat(advice(5 * GIB, GIB, Demand.Shortage.NONE, Optional.empty()).message())
                .contains(
                        "was 5.0 GiB, in a join",
                        "1.0 GiB was spilled",
                        "A larger container is the way: --memory 16GiB");
        assertThat(advice(100 * GIB, GIB, Demand.Shortage.DISK, Optional.empty())
                        .message())
                .contains("at least 100.0 GiB", "Spark is the way");
        assertThat(advice(100 * GIB, GIB, Demand.Shortage.DISK, DAYS).way()).isEqualTo(Sizing.Way.EACH);
        assertThat(advice(GIB, 0, Demand.Shortage.MEMORY, DAYS).way()).isEqualTo(Sizing.Way.CONTAINER);
    }

    @Test
    void aRealRunIsMeasured() {
        Sluice sluice = Sluice.builder().threads(1).tempDirectory(folder).build();
        String input = "'" + folder + "/in'";
        sluice.sql("COPY (SELECT i % 4 AS dt, hash(i) AS a, hash(-i) AS b FROM range(1000000) t(i)) TO " + input
                        + " (FORMAT parquet, PARTITION_BY (dt))")
                .run();
        String sort = "SET memory_limit = '16MiB'; %s COPY (FROM read_parquet(" + input + ") ORDER BY a) TO '" + folder
                + "/%s' (FORMAT parquet%s)";

        String report = sluice.sql(sort.formatted("", "one.parquet", "")).run().toJson();
        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.rows(
                            "SELECT s ->> 'largest_operator', s ->> 'advice', (s ->> 'working_set_bytes')::BIGINT BETWEEN 16e6 AND 80e6, (s ->> 'spilled_bytes')::BIGINT > 0"
                                    + " FROM (SELECT " + DuckDb.literal(report) + "::JSON -> 'sizing' AS s)"))
                    .containsExactly(List.of("an ORDER BY", "container", "true", "true"));
        }

        String noDisk = sort.formatted("SET max_temp_directory_size = '1MB';", "out", ", PARTITION_BY (dt)");
        for (Runnable run : List.<Runnable>of(
                () -> sluice.sql(noDisk).run(), () -> sluice.sql(noDisk).query(_ -> {}))) {
            assertThatThrownBy(run::run)
                    .isInstanceOfSatisfying(
                            SluiceFailure.class,
                            failure -> assertThat(failure.exitCode()).isEqualTo(5))
                    .hasMessageContainingAll(
                            "Out of spill space",
                            "working set was at least",
                            "in an ORDER BY",
                            "--each is the way: the job read 4 partitions of dt");
        }
    }
}
