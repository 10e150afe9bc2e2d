package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import dev.sluice.statement.Outcome;
import dev.sluice.statement.Settings;
import dev.sluice.testkit.DuckDb;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A session over {@link FakeConnector} that gives results in the oracle's form. */
public final class TestSession {
    static final long TINY_BUDGET = 8L << 20;

    public final FakeConnector connector = new FakeConnector();
    public final MemoryPool memory;
    public final Session session;
    public final Map<String, String> parameters = new HashMap<>();
    public Outcome outcome;
    private boolean hasTables;

    public TestSession() {
        this(Settings.defaults(2));
    }

    public TestSession(Settings settings) {
        this(settings, 1L << 30);
    }

    public TestSession(Settings settings, long budget) {
        memory = new MemoryPool(budget);
        session = new Session(connector, memory, settings);
    }

    /** One thread, four threads, a tiny budget, and no optional rules or pruning: all must give the same rows. */
    static List<TestSession> variants() {
        return List.of(
                new TestSession(Settings.defaults(1)),
                new TestSession(Settings.defaults(4)),
                new TestSession(Settings.defaults(4), TINY_BUDGET),
                new TestSession(Settings.defaults(2).withOptimize(false)));
    }

    /** Runs a script and gives the last statement's result. */
    public DuckDb.Result run(String sql) {
        DuckDb.Result result = null;
        for (ScriptStatement statement : Session.parse(sql).statements()) {
            result = run(statement);
        }
        return result;
    }

    public DuckDb.Result run(ScriptStatement statement) {
        TextResult text = new TextResult();
        outcome = session.execute(statement, parameters, text);
        hasTables |= outcome.kind() == Outcome.Kind.TABLE;
        if (!hasTables) {
            assertThat(memory.used()).as("memory held after the statement").isZero();
        }
        return text.result();
    }

    /** Closes the session, which must leave nothing behind. */
    void close() {
        session.close();
        assertThat(memory.used()).as("memory held after the session").isZero();
    }

    /** The first column, one row a line. */
    public String lines(String sql) {
        return run(sql).rows().stream()
                .map(row -> String.valueOf(row.getFirst()))
                .collect(Collectors.joining("\n"));
    }

    public SluiceException failure(String sql) {
        try {
            run(sql);
        } catch (SluiceException e) {
            return e;
        }
        throw new AssertionError("No error from: " + sql);
    }

    /** Rows are compared in order only if the query has ORDER BY. */
    void assertGives(String query, DuckDb.Result expected) {
        String label = query + "\nwith " + memory.limit() + " bytes and " + session.settings();
        DuckDb.Result actual;
        try {
            actual = run(query);
        } catch (RuntimeException e) {
            throw new AssertionError(label + "\n" + e, e);
        }
        assertThat(actual.names()).as(label).isEqualTo(expected.names());
        assertThat(actual.types()).as(label).isEqualTo(expected.types());
        Statement.Select select =
                (Statement.Select) Session.parse(query).statements().getFirst().tree();
        boolean ordered = !select.query().orderBy().isEmpty();
        assertThat(texts(actual, ordered)).as(label).isEqualTo(texts(expected, ordered));
    }

    private static List<String> texts(DuckDb.Result result, boolean ordered) {
        Stream<String> rows = result.rows().stream().map(String::valueOf);
        return (ordered ? rows : rows.sorted()).toList();
    }
}
