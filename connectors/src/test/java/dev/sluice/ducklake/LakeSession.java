package dev.sluice.ducklake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Session;
import dev.sluice.TextResult;
import dev.sluice.connector.FileConnector;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.publish.PublishSettings;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.statement.Outcome;
import dev.sluice.statement.Settings;
import dev.sluice.store.Stores;
import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.TestLake;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A session that commits after each statement, as {@code sluice sql} does. */
final class LakeSession implements AutoCloseable {
    final MemoryPool memory;
    Outcome outcome;
    private final FileConnector connector;
    private final Session session;

    LakeSession(Map<String, String> environment, long budget, PublishSettings settings) {
        memory = new MemoryPool(budget);
        connector = new FileConnector(new Stores(environment), settings);
        session = new Session(connector, memory, Settings.defaults(3));
    }

    LakeSession() {
        this(Map.of("AWS_EC2_METADATA_DISABLED", "true"), 1L << 30, PublishSettings.DEFAULT);
    }

    /** With the lake attached and in use. */
    LakeSession(TestLake lake, String... options) {
        this(lake.minio.environment(), 1L << 30, PublishSettings.DEFAULT);
        run(lake.attach(options) + "USE lake");
    }

    /** Gives the last statement's result. */
    DuckDb.Result run(String sql) {
        TextResult text = new TextResult();
        for (ScriptStatement statement : Session.parse(sql).statements()) {
            text = new TextResult();
            try {
                session.restartClock();
                outcome = session.execute(statement, Map.of(), text);
                connector.commit();
            } finally {
                connector.abort();
            }
        }
        return text.result();
    }

    /** Each row as one line. */
    List<String> lines(String sql) {
        return run(sql).rows().stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
                .toList();
    }

    String one(String sql) {
        List<String> lines = lines(sql);
        assertThat(lines).as(sql).hasSize(1);
        return lines.getFirst();
    }

    long snapshot() {
        return Long.parseLong(one("FROM lake.current_snapshot()"));
    }

    long filesRead() {
        return outcome.scans().stream()
                .mapToLong(scan -> scan.statistics().filesRead())
                .sum();
    }

    void fails(String sql, ErrorKind kind, String... messageParts) {
        assertThatThrownBy(() -> run(sql))
                .as(sql)
                .isInstanceOfSatisfying(
                        SluiceException.class,
                        e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind))
                .hasMessageContainingAll(messageParts);
    }

    @Override
    public void close() {
        session.close();
        connector.close();
        assertThat(memory.used()).as("memory held after the session").isZero();
    }
}
