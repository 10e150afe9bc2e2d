package dev.sluice.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.connector.LocalSession;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.statement.Settings;
import dev.sluice.testkit.DuckDb;
import java.util.List;
import java.util.Map;

/** SQL over real files, with results in the oracle's form. */
final class Reading {
    private final MemoryPool memory;
    private final Map<String, String> environment;

    Reading() {
        this(Map.of(), 1L << 28);
    }

    Reading(Map<String, String> environment, long memoryBytes) {
        this.environment = environment;
        memory = new MemoryPool(memoryBytes);
    }

    DuckDb.Result query(String sql) {
        try {
            return LocalSession.run(sql, Settings.defaults(3), memory, environment);
        } finally {
            assertThat(memory.used()).as("memory held after the statement").isZero();
        }
    }

    List<String> column(String sql) {
        return query(sql).rows().stream().map(List::getFirst).toList();
    }

    void assertDataError(String sql, String... messageParts) {
        assertThatThrownBy(() -> query(sql))
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.DATA))
                .hasMessageContainingAll(messageParts);
    }
}
