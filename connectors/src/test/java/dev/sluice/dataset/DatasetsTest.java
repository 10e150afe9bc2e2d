package dev.sluice.dataset;

import static dev.sluice.dataset.Filters.where;
import static dev.sluice.dataset.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.ErrorKind;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.store.Stores;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Globs and hive paths, on local folders. */
class DatasetsTest {
    @TempDir
    Path folder;

    private final Stores store = new Stores();

    @AfterEach
    void closeStore() {
        store.close();
    }

    private void touch(String... paths) throws IOException {
        for (String path : paths) {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), "x");
        }
    }

    private Dataset open(HiveOptions options, PartitionFilter hint, String... patterns) {
        return new Datasets(store)
                .open(Stream.of(patterns).map(p -> folder + "/" + p).toList(), options, hint);
    }

    private Dataset open(String... patterns) {
        return open(HiveOptions.DETECT, PartitionFilter.ALL, patterns);
    }

    private List<String> names(Dataset dataset, PartitionFilter filter) {
        return dataset.files(filter).stream()
                .map(file -> file.path().substring(folder.toString().length() + 1))
                .toList();
    }

    private static List<String> firstKeys(Dataset dataset) {
        return dataset.files(PartitionFilter.ALL).stream()
                .map(file -> Filters.text(file.partition().getFirst()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.p        | a.p ab.p b.p
            ?.p        | a.p b.p
            a*.p       | a.p ab.p
            [!a].p     | b.p
            [a-b]b.p   | ab.p
            */*.p      | x/a.p x/c[1].p
            x/c[[]1].p | x/c[1].p
            x/c\\[1]*  | x/c[1].p
            **/a.p     | a.p x/a.p x/y/a.p
            x/**       | x/a.p x/c[1].p x/y/a.p x/y/n.txt
            */y/*.p    | x/y/a.p
            x/../b.p   | x/../b.p
            x//a*      | x//a.p
            """)
    void matchesGlobs(String pattern, String expected) throws IOException {
        touch("a.p", "ab.p", "b.p", "x/a.p", "x/c[1].p", "x/y/a.p", "x/y/n.txt");
        assertThat(names(open(pattern), PartitionFilter.ALL)).containsExactly(expected.split(" "));
    }

    @Test
    void keepsTheOrderOfAListAndWantsAFileForEachEntry() throws IOException {
        touch("a.p", "b.p");
        assertThat(names(open("b.p", "*.p"), PartitionFilter.ALL)).containsExactly("b.p", "a.p", "b.p");
        assertRefused(() -> open("a.p", "z*.p"), ErrorKind.DATA, "No file matches", "z*.p");
        assertRefused(() -> open("z.p"), ErrorKind.DATA, "no file", "z.p");
    }

    @Test
    void readsTheParquetFilesBelowABareFolder() throws IOException {
        touch("t/a.parquet", "t/sub/b.parquet", "t/notes.txt", "u/notes.txt");
        assertThat(names(open("t"), PartitionFilter.ALL))
                .isEqualTo(names(open("t/"), PartitionFilter.ALL))
                .containsExactly("t/a.parquet", "t/sub/b.parquet");
        assertRefused(() -> open("u"), ErrorKind.DATA, "/u'", "folder");
    }

    @Test
    void skipsMarkersUnlessThePatternNamesThem() throws IOException {
        touch("_lake/_k=1/a.p", "_lake/_SUCCESS", "_lake/_k=1/.a.crc", "_lake/d=1_$folder$", "_lake/_temporary/0/a.p");
        assertThat(names(open("_lake/**"), PartitionFilter.ALL)).containsExactly("_lake/_k=1/a.p");
        assertThat(names(open("_lake/_S*"), PartitionFilter.ALL)).containsExactly("_lake/_SUCCESS");
        assertThat(names(open("_l*/_temporary/*/*"), PartitionFilter.ALL)).containsExactly("_lake/_temporary/0/a.p");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 -20                                  | BIGINT
            1 __HIVE_DEFAULT_PARTITION__           | BIGINT
            1 NULL                                 | BIGINT
            007 7                                  | VARCHAR
            7 7B                                   | VARCHAR
            +1                                     | VARCHAR
            1.0                                    | VARCHAR
            9223372036854775808                    | VARCHAR
            2024-01-02 2024-02-29                  | DATE
            2024-1-2                               | VARCHAR
            2023-02-29                             | VARCHAR
            2024-01-02%2009%3A30%3A00              | TIMESTAMP
            2024-01-02 2024-01-02%2009%3A30%3A00   | VARCHAR
            __HIVE_DEFAULT_PARTITION__             | VARCHAR
            """)
    void infersATypeThatChangesNoValueWhateverTheFilter(String values, String type) throws IOException {
        for (String value : values.split(" ", -1)) {
            touch("k=" + value + "/a.p");
        }
        for (PartitionFilter hint : List.of(PartitionFilter.ALL, where("k", "7"::equals), where("k", _ -> false))) {
            assertThat(open(HiveOptions.DETECT, hint, "*/*.p")
                            .partitionKeys()
                            .getFirst()
                            .type())
                    .hasToString(type);
        }
    }

    @Test
    void roundTripsAwkwardValues() throws IOException {
        List<Value> values = new ArrayList<>(List.of(Value.ofNull(Type.VARCHAR)));
        Stream.of("NULL", "", "1", "x+y", "x y", "x/y", "5%", "%2F", "x=y", "ü", "*", "__HIVE_DEFAULT_PARTITION__")
                .forEach(text -> values.add(Value.ofText(text)));
        for (Value value : values) {
            touch(HiveSegment.of(".a b", value).name() + "/a.p");
        }
        Dataset dataset = open("**");
        assertThat(dataset.partitionKeys()).containsExactly(new Field(".a b", Type.VARCHAR));
        for (Value value : values) {
            assertThat(dataset.files(where(".a b", Filters.text(value)::equals)))
                    .extracting(DataFile::partition)
                    .containsExactly(List.of(value));
        }
    }

    @Test
    void keepsTheWordNullAmongNumbersIfItWasWrittenAsText() throws IOException {
        touch(HiveSegment.of("k", Value.ofText("NULL")).name() + "/a.p", "k=1/a.p");
        assertThat(firstKeys(open("**"))).containsExactly("NULL", "1");
    }

    @Test
    void leavesABarePlusAndPercentAlone() throws IOException {
        touch("k=5%/a.p", "k=x+y/a.p");
        assertThat(firstKeys(open("**"))).containsExactly("5%", "x+y");
    }

    @Test
    void appliesDeclaredTypesWithoutRounding() throws IOException {
        touch("t/h=03/a.p", "t/h=4/a.p", "u/h=1.5/a.p");
        HiveOptions integers = new HiveOptions(null, Map.of("h", Type.INTEGER), true);
        Dataset dataset = open(integers, PartitionFilter.ALL, "t/**");
        assertThat(names(dataset, where("h", "3"::equals))).containsExactly("t/h=03/a.p");
        assertRefused(() -> open(integers, PartitionFilter.ALL, "u/**"), ErrorKind.DATA, "h=1.5", "INTEGER");
        HiveOptions unknown = new HiveOptions(null, Map.of("z", Type.INTEGER), true);
        assertRefused(() -> open(unknown, PartitionFilter.ALL, "t/**"), ErrorKind.USAGE, "'z'");
    }

    @Test
    void refusesADeeperValueThatTheHintDidNotShow() throws IOException {
        touch("d=1/z=7/a.p", "d=2/z=7B/a.p");
        Dataset dataset = open(HiveOptions.DETECT, where("d", "1"::equals), "**");
        assertRefused(() -> dataset.files(PartitionFilter.ALL), ErrorKind.DATA, "d=2/z=7B", "hive_types");
    }

    @Test
    void namesTheFileThatBreaksTheLayout() throws IOException {
        touch("d=1/a.p", "d=2/h=1/b.p");
        assertRefused(() -> firstKeys(open("**")), ErrorKind.DATA, "d=2/h=1/b.p", "d=1/a.p", "hive_partitioning");
        Dataset plain = open(HiveOptions.OFF, PartitionFilter.ALL, "**");
        assertThat(plain.partitionKeys()).isEmpty();
        assertThat(names(plain, where("d", _ -> false))).hasSize(2);
    }

    @Test
    void takesKeysFromAboveTheWildcardAndFromPlainPaths() throws IOException {
        touch("d=1/a.p");
        assertThat(firstKeys(open("d=1/*.p"))).containsExactly("1");
        assertThat(names(open("d=1/a.p"), where("d", "2"::equals))).isEmpty();
    }

    @Test
    void samplesWhatTheHintAllowsOrElseTheLastPartition() throws IOException {
        touch("d=1/a.p", "d=2/a.p", "d=3/a.p", "d=4/_SUCCESS");
        assertThat(open(HiveOptions.DETECT, where("d", "2"::equals), "**")
                        .sample()
                        .path())
                .endsWith("d=2/a.p");
        assertThat(open(HiveOptions.DETECT, where("d", "9"::equals), "**")
                        .sample()
                        .path())
                .endsWith("d=3/a.p");
    }

    @Test
    void showsAJobOneVersionUnderAnySpelling() throws IOException {
        touch("t/d=1/a.p");
        Datasets job = new Datasets(store);
        job.open(List.of(folder + "/t/**"), HiveOptions.DETECT, PartitionFilter.ALL);
        touch("t/d=1/b.p");
        String relative = Path.of("").toAbsolutePath().relativize(folder) + "/t/d=1/";
        assertThat(job.open(List.of(relative + "*"), HiveOptions.DETECT, PartitionFilter.ALL)
                        .files(PartitionFilter.ALL))
                .extracting(DataFile::path)
                .containsExactly(relative + "a.p");
    }
}
