package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Session;
import dev.sluice.connector.FileConnector;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.job.EngineModule;
import dev.sluice.memory.MemoryPool;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.statement.ResultHandler;
import dev.sluice.statement.Settings;
import dev.sluice.store.Stores;
import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.Folders;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A session on each engine, over the same files. One Spark application serves all tests that use it. */
final class Engines implements AutoCloseable {
    private static @Nullable Engines shared;

    private final Path folder;
    private final Stores stores = new Stores(Map.of());
    private final FileConnector files = new FileConnector(stores);
    private final SparkEngine spark = new SparkEngine(
            new EngineModule.Launch(RealSpark.program(), RealSpark.arguments("local[2]"), RealSpark.environment()),
            Integer.MAX_VALUE);
    private final Session own;
    private final Session onSpark;
    private int copies;

    /** The columns and rows of a query. */
    record Rows(List<Field> fields, List<List<Value>> values) {
        /** As text, with doubles cut to so many digits. */
        List<List<String>> texts(int digits) {
            return values.stream()
                    .map(row -> row.stream().map(value -> text(value, digits)).toList())
                    .toList();
        }

        private static String text(Value value, int digits) {
            if (value.isNull()) {
                return "<null>";
            }
            return value.type().isFloatingPoint()
                    ? ("%." + digits + "g").formatted(value.asDouble())
                    : Casts.text(value);
        }
    }

    private Engines() throws IOException {
        folder = Files.createTempDirectory("sluice-spark");
        Settings settings = Settings.defaults(2);
        own = new Session(files, new MemoryPool(1L << 29), settings);
        onSpark = new Session(files, new MemoryPool(1L << 29), settings);
        onSpark.computeCopiesWith(spark);
        for (String table : statementsIn("tables.sql")) {
            String[] parts = table.split(": ", 2);
            String file = DuckDb.literal(folder.resolve(parts[0] + ".parquet"));
            run(own, "COPY (SELECT row_number() OVER () AS id, * FROM (" + parts[1] + ")) TO " + file);
            files.commit();
            onBoth("CREATE VIEW " + parts[0] + " AS FROM " + file + "; SET VARIABLE " + parts[0] + " = " + file);
        }
    }

    static synchronized Engines shared() throws IOException {
        if (shared == null) {
            shared = new Engines();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    static String resource(String name) throws IOException {
        try (var in = Engines.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    static List<String> statementsIn(String name) throws IOException {
        return List.of(resource(name).replaceAll("(?m)^--.*\n", "").split(";\n"));
    }

    Path folder() {
        return folder;
    }

    /** Stages it, so that both sessions see it. */
    void onOwn(String sql) {
        run(own, sql);
    }

    void onBoth(String sql) {
        run(own, sql);
        run(onSpark, sql);
    }

    Rows ownRows(String query) {
        return throughFile(own, query);
    }

    Rows sparkRows(String query) {
        return throughFile(onSpark, query);
    }

    /** Nothing is committed, since that would end the attempt and Spark with it. */
    private Rows throughFile(Session session, String query) {
        String file = DuckDb.literal(folder.resolve("result" + copies++ + ".parquet"));
        run(session, "COPY (" + query + "\n) TO " + file + " (ALLOW_EMPTY)");
        return run(own, "FROM " + file);
    }

    /** Doubles are compared to twelve digits, since the order of a sum rounds them. */
    void assertAlike(String query, boolean inOrder) {
        Rows expected;
        try {
            expected = ownRows(query);
        } catch (SluiceException e) {
            assertThat(e.kind()).as(e.getMessage()).isEqualTo(ErrorKind.DATA);
            assertFailsOnSpark(query);
            return;
        }
        Rows actual = sparkRows(query);
        assertThat(actual.fields()).isEqualTo(expected.fields());
        if (inOrder) {
            assertThat(actual.texts(12)).containsExactlyElementsOf(expected.texts(12));
        } else {
            assertThat(actual.texts(12)).containsExactlyInAnyOrderElementsOf(expected.texts(12));
        }
    }

    void assertFailsOnSpark(String query) {
        assertThatThrownBy(() -> sparkRows(query), query)
                .as(query)
                .isInstanceOfSatisfying(
                        SluiceException.class,
                        e -> assertThat(e.kind())
                                .as(query + ": " + e.getMessage())
                                .isEqualTo(ErrorKind.DATA));
    }

    /** Binds and translates, without Spark. */
    void translate(String query) {
        onSpark.dryRun(
                Session.parse("COPY (" + query + ") TO " + DuckDb.literal(folder.resolve("never.parquet")))
                        .statements()
                        .getFirst(),
                Map.of(),
                _ -> {});
    }

    private static Rows run(Session session, String sql) {
        Rows rows = new Rows(new ArrayList<>(), new ArrayList<>());
        for (ScriptStatement statement : Session.parse(sql).statements()) {
            session.execute(statement, Map.of(), new ResultHandler() {
                @Override
                public void fields(List<Field> fields) {
                    rows.fields().addAll(fields);
                }

                @Override
                public void batch(Batch batch) {
                    IntStream.range(0, batch.size())
                            .forEach(row -> rows.values().add(batch.row(row)));
                }
            });
        }
        return rows;
    }

    @Override
    public void close() {
        spark.close();
        files.close();
        Folders.delete(folder);
    }
}
