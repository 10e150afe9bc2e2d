package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole queries give the same rows and types on both engines, or fail on both. */
class SparkQueryTest {
    private static final double SCALE = RealSpark.RUNS_ALL ? 0.02 : 0.002;

    @TempDir
    static Path tpch;

    @BeforeAll
    static void generate() throws IOException, InterruptedException {
        Tpch.generate(SCALE, tpch);
    }

    static Stream<String> queries() throws IOException {
        return Engines.statementsIn("queries.sql").stream().limit(RealSpark.RUNS_ALL ? Long.MAX_VALUE : 2);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void agree(String query) throws IOException {
        Engines.shared().assertAlike(query, query.contains("\nORDER BY"));
    }

    static IntStream tpchQueries() {
        return RealSpark.RUNS_ALL ? IntStream.rangeClosed(1, Tpch.QUERIES) : IntStream.of(1, 15);
    }

    @ParameterizedTest
    @MethodSource("tpchQueries")
    void agreeOnTpch(int number) throws IOException {
        Tpch.Query query = Tpch.query(number, SCALE, tpch);
        Engines engines = Engines.shared();
        engines.onBoth(query.setup());
        assertThat(engines.ownRows(query.select()).values()).isNotEmpty();
        engines.assertAlike(query.select(), true);
    }
}
