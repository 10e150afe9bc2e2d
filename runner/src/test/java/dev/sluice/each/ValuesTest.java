package dev.sluice.each;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a, b ,c d                    | a,b,c d
            2028-02-28..2028-03-01       | 2028-02-28,2028-02-29,2028-03-01
            2026-1-31 .. 2026-2-1        | 2026-01-31,2026-02-01
            2025-11..2026-01             | 2025-11,2025-12,2026-01
            -1..1,7,9..9                 | -1,0,1,7,9
            08..11                       | 08,09,10,11
            0..1                         | 0,1
            20260130..20260131           | 20260130,20260131
            ../a,b/../c,x=1              | ../a,b/../c,x=1
            """)
    void listsAndRangesAreSpeltOut(String written, String values) {
        assertThat(String.join(",", ValueList.parse(written))).isEqualTo(values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                      | empty value
            a,,b                                    | empty value
            5..1                                    | Write 1..5
            2026-03-01..2026-01-01                  | ends before it starts
            2026-02-01..2026-02-30                  | 2026-02-30, which is not in the calendar
            2026-01-01..5                           | must both be
            2026/01/01..2026/01/31                  | must both be
            1..                                     | must both be
            1...3                                   | must both be
            a..z                                    | must both be
            20260101..20260331                      | looks like dates
            202511..202602                          | looks like dates
            0..10000                                | at most 10000
            1..6000,7001..13000                     | at most 10000
            -999999999999999999..999999999999999999 | at most 10000
            1..3,2                                  | '2' twice
            """)
    void mistakesAreNamed(String written, String message) {
        assertRefused(() -> new Each("n", ValueList.parse(written), Shard.WHOLE, AfterFailure.DECIDE, 1), message);
    }

    @Test
    void shardsTakeEachValueOnceAndEvenly() {
        List<String> values = ValueList.parse("1..10");
        for (int count = 1; count <= 12; count++) {
            List<String> taken = new ArrayList<>();
            for (int index = 0; index < count; index++) {
                List<String> own = new Shard(index, count).of(values);
                assertThat(own.size()).isBetween(10 / count, Math.ceilDiv(10, count));
                taken.addAll(own);
            }
            assertThat(taken).containsExactlyInAnyOrderElementsOf(values);
        }
    }

    @Test
    void autoTakesTheOrchestratorsIndex() {
        assertThat(Shard.parse("auto/4", Map.of("JOB_COMPLETION_INDEX", "3"))).isEqualTo(new Shard(3, 4));
        assertThat(Shard.parse("auto/4", Map.of("AWS_BATCH_JOB_ARRAY_INDEX", "0")))
                .isEqualTo(new Shard(0, 4));
        assertThat(Shard.parse("1/4", Map.of("JOB_COMPLETION_INDEX", "3"))).isEqualTo(new Shard(1, 4));

        assertRefused(() -> Shard.parse("auto/4", Map.of()), "neither is set");
        assertRefused(() -> Shard.parse("auto/4", Map.of("JOB_COMPLETION_INDEX", "4")), "completions");
        assertRefused(() -> Shard.parse("auto/4", Map.of("AWS_BATCH_JOB_ARRAY_INDEX", "x")), "array size");
        assertRefused(
                () -> Shard.parse("auto/4", Map.of("JOB_COMPLETION_INDEX", "1", "AWS_BATCH_JOB_ARRAY_INDEX", "2")),
                "that you mean");
        assertRefused(() -> Shard.parse("4/4", Map.of()), "from 0 to 3");
        assertRefused(() -> Shard.parse("0/0", Map.of()), "from 1 to");
        for (String text : List.of("", "auto", "-1/4", "1/2/3", "1/99999999999")) {
            assertRefused(() -> Shard.parse(text, Map.of()), "takes I/N");
        }
    }

    private static void assertRefused(Runnable mistake, String message) {
        assertThatThrownBy(mistake::run)
                .isInstanceOfSatisfying(
                        SluiceException.class, error -> assertThat(error.kind()).isEqualTo(ErrorKind.USAGE))
                .hasMessageContaining(message);
    }
}
