package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What Spark would compute otherwise is refused by name. None of this starts it. */
class SparkRefusalTest {
    static Stream<String> cases() throws IOException {
        return Engines.resource("refusals.txt").lines();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void isRefused(String line) throws IOException {
        String[] parts = line.split(" => ", 2);
        assertRefused(parts[0], parts[1]);
    }

    private static void assertRefused(String query, String message) throws IOException {
        Engines engines = Engines.shared();
        assertThatThrownBy(() -> engines.translate(query))
                .hasMessageContainingAll(message, "is not supported with --engine spark")
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.USAGE));
    }

    @Test
    void outsideUtcAnInstantIsOnlyComparedAndPassedOn() throws IOException {
        Engines.shared().onBoth("SET TimeZone = 'America/New_York'");
        try {
            Engines.shared().translate("SELECT a, year(c) FROM instants, (SELECT a AS c FROM dates) WHERE a < b");
            for (String expression :
                    List.of("hour(a)", "a::DATE", "a::VARCHAR", "a + INTERVAL 1 DAY", "strftime(a, '%H')")) {
                assertRefused(
                        "SELECT " + expression + " FROM instants", "TIMESTAMPTZ in the time zone America/New_York");
            }
        } finally {
            Engines.shared().onBoth("RESET TimeZone");
        }
    }
}
