package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every function and cast that is translated gives our engine's values, to the last bit, or fails where that fails. */
@EnabledIfSystemProperty(named = RealSpark.ALL, matches = "true")
class SparkExpressionTest {
    /** Each failure is a Spark job of its own, so only some of an expression's failing rows are tried. */
    private static final int FAILURES_TRIED = 2;

    record Section(String table, List<String> expressions) {
        @Override
        public String toString() {
            return table + ": " + expressions.getFirst() + " ...";
        }
    }

    static List<Section> sections() throws IOException {
        List<Section> sections = new ArrayList<>();
        for (String section : Engines.resource("expressions.txt")
                .replaceFirst("(?s).*?== ", "")
                .split("\n== ", -1)) {
            List<String> lines = section.lines().filter(line -> !line.isBlank()).toList();
            for (String table : lines.getFirst().split(" ", -1)) {
                sections.add(new Section(table, lines.subList(1, lines.size())));
            }
        }
        sections.removeIf(section -> !section.table().matches(System.getProperty("sluice.table", ".*")));
        return sections;
    }

    @ParameterizedTest
    @MethodSource("sections")
    void agree(Section section) throws IOException {
        Engines engines = Engines.shared();
        String from = " FROM " + section.table();
        List<String> guarded = new ArrayList<>();
        List<String> failing = new ArrayList<>();
        for (String expression : section.expressions()) {
            List<String> ids = failingRows(engines, expression, from);
            guarded.add(
                    ids.isEmpty()
                            ? expression
                            : "CASE WHEN id NOT IN (" + String.join(", ", ids) + ") THEN " + expression + " END");
            Collections.shuffle(ids, new Random(expression.hashCode()));
            ids.stream()
                    .limit(FAILURES_TRIED)
                    .forEach(id -> failing.add("SELECT " + expression + from + " WHERE id = " + id));
        }
        String query = "SELECT " + String.join(", ", guarded) + from + " ORDER BY id";
        Engines.Rows expected = engines.ownRows(query);
        Engines.Rows actual = engines.sparkRows(query);
        List<List<String>> inputs = engines.ownRows(from + " ORDER BY id").texts(17);
        assertThat(actual.fields()).isEqualTo(expected.fields());
        assertThat(actual.values()).hasSameSizeAs(inputs);
        List<String> differences = differences(section, inputs, expected.texts(17), actual.texts(17));
        assertSoftly(softly -> {
            softly.assertThat(differences).isEmpty();
            failing.forEach(one -> softly.check(() -> engines.assertFailsOnSpark(one)));
        });
    }

    private static List<String> failingRows(Engines engines, String expression, String from) {
        String fails = expression.contains("error(")
                ? "a"
                : "TRY(CASE WHEN (" + expression + ") IS NULL THEN 0 ELSE 1 END) IS NULL";
        return engines.ownRows("SELECT id" + from + " WHERE " + fails).texts(0).stream()
                .map(List::getFirst)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The first for each expression. */
    private static List<String> differences(
            Section section, List<List<String>> inputs, List<List<String>> expected, List<List<String>> actual) {
        return IntStream.range(0, section.expressions().size())
                .boxed()
                .flatMap(column -> IntStream.range(0, inputs.size())
                        .filter(row -> !expected.get(row)
                                .get(column)
                                .equals(actual.get(row).get(column)))
                        .limit(1)
                        .mapToObj(row -> "\n%s on %s is %s, but on Spark %s"
                                .formatted(
                                        section.expressions().get(column),
                                        inputs.get(row),
                                        expected.get(row).get(column),
                                        actual.get(row).get(column))))
                .toList();
    }

    @Test
    void earlyDaysOfSparksLegacyCalendarFailRatherThanMove() throws IOException {
        Engines engines = Engines.shared();
        for (String rows : List.of("recent", "all")) {
            engines.onOwn("COPY (SELECT a, a::TIMESTAMP AS b FROM dates WHERE "
                    + (rows.equals("all") ? "true" : "a > '1950-01-01'") + ") TO '"
                    + engines.folder().resolve(rows) + ".parquet' (KV_METADATA {'org.apache.spark.version': '2.4.8'})");
        }
        engines.assertAlike("FROM '" + engines.folder().resolve("recent.parquet") + "'", false);
        engines.assertFailsOnSpark("SELECT a FROM '" + engines.folder().resolve("all.parquet") + "'");
        engines.assertFailsOnSpark("SELECT b FROM '" + engines.folder().resolve("all.parquet") + "'");
    }

    /** Our engine has an answer for these, and Spark would give another. */
    @Test
    void someValuesFailRatherThanDiffer() throws IOException {
        for (String query : List.of(
                "SELECT year(a) FROM infinities WHERE a > '2030-01-01'",
                "SELECT b::DATE FROM infinities WHERE b = '-infinity'",
                "SELECT a::VARCHAR FROM infinities WHERE id = 5",
                "SELECT a::INT FROM fractions WHERE a = '2.675'",
                "SELECT (a::HUGEINT * a * 2) > 0 FROM bigints WHERE a = 9223372036854775807")) {
            assertThat(Engines.shared().ownRows(query).values()).isNotEmpty();
            Engines.shared().assertFailsOnSpark(query);
        }
    }
}
