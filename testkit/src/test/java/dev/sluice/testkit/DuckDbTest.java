package dev.sluice.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DuckDbTest {
    @Test
    void givesNamesTypesAndTextForms() {
        try (DuckDb duck = new DuckDb()) {
            DuckDb.Result result = duck.query(
                    "SELECT 1.50 AS a, NULL::DATE AS a, TIMESTAMPTZ '2024-01-01 02:00:00+02' AS b -- comment");

            assertThat(result.names()).containsExactly("a", "a", "b");
            assertThat(result.types()).containsExactly("DECIMAL(3,2)", "DATE", "TIMESTAMP WITH TIME ZONE");
            assertThat(result.rows()).containsExactly(Arrays.asList("1.50", null, "2024-01-01 00:00:00+00"));
        }
    }
}
