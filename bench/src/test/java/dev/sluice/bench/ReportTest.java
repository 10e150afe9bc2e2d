package dev.sluice.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static Result finished(String job, Engine engine, int threads, double seconds) {
        return new Result(
                new Job(job), engine, threads, new Outcome.Finished(seconds, 5_000_000, new SlowLink.Traffic(7, 1, 2)));
    }

    @Test
    void theMeanTakesTheBestPeerOfEachLargeJobThatSluiceRan() {
        Result refused =
                new Result(new Job("dedupe"), Engine.SLUICE, 0, new Outcome.Unfinished(Outcome.Cause.REFUSED, "a | b"));
        String report = Report.of(List.of(
                finished("daily", Engine.SLUICE, 0, 1),
                finished("daily", Engine.POLARS, 0, 100),
                finished("backfill", Engine.SLUICE, 0, 2),
                finished("backfill", Engine.DUCKDB, 0, 30),
                finished("backfill", Engine.DUCKDB, 8, 9),
                finished("backfill", Engine.DUCKDB, 16, 8),
                finished("backfill", Engine.POLARS, 0, 11),
                finished("nightly", Engine.SLUICE, 0, 10),
                finished("nightly", Engine.POLARS, 0, 10),
                refused,
                finished("dedupe", Engine.POLARS, 0, 20)));
        assertThat(report)
                .contains("| backfill | DuckDB 1.5.1, 16 threads | 8.00 | 4.00 | 5 | 7 | 1.0 | 2.0 |")
                .contains("| dedupe | Sluice | refused: a \\| b |")
                .contains("geometric mean of backfill, nightly: **2.00**")
                .doesNotContain("8 threads", "Local files");
        assertThat(refused.isFault()).isFalse();
    }
}
