package dev.sluice.spark.translate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SparkFunctionListTest {
    /** Those that are written as syntax, or that only the binder calls. */
    private static final Set<String> UNNAMED = Set.of(
            "cast",
            "try_cast",
            "like",
            "ilike",
            "is_distinct_from",
            "is_not_distinct_from",
            "at_most_one_row",
            "struct_extract",
            "array_extract");

    private static Stream<String> named() {
        return ExprSql.functions().stream()
                .filter(name -> Character.isLetter(name.charAt(0)) && !UNNAMED.contains(name));
    }

    private static String read(String path) throws IOException {
        return Files.readString(Path.of(System.getProperty("sluice.root"), path));
    }

    @Test
    void everyFunctionIsComparedOnSpark() throws IOException {
        String cases = read("spark/src/test/resources/dev/sluice/spark/expressions.txt");
        assertThat(named().filter(name ->
                        !Pattern.compile("\\b" + name + "\\(").matcher(cases).find()))
                .isEmpty();
    }

    @Test
    void everyFunctionIsInTheManual() throws IOException {
        String page = read("docs/spark.md");
        assertThat(named().filter(name -> !page.contains("`" + name + "`"))).isEmpty();
    }
}
