package dev.sluice.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Session;
import dev.sluice.connector.FileConnector;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.memory.MemoryPool;
import dev.sluice.statement.ResultHandler;
import dev.sluice.statement.Settings;
import dev.sluice.store.Stores;
import dev.sluice.testkit.DuckDb;
import dev.sluice.type.Field;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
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
        DuckDb.Result result = new DuckDb.Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (FileConnector connector = new FileConnector(new Stores(environment))) {
            new Session(connector, memory, Settings.defaults(3))
                    .execute(Session.parse(sql).statements().getFirst(), Map.of(), new ResultHandler() {
                        @Override
                        public void fields(List<Field> fields) {
                            fields.forEach(field -> result.names().add(field.name()));
                            fields.forEach(
                                    field -> result.types().add(field.type().toString()));
                        }

                        @Override
                        public void batch(Batch batch) {
                            for (int row = 0; row < batch.size(); row++) {
                                result.rows()
                                        .add(batch.row(row).stream()
                                                .map(value -> value.isNull() ? null : Casts.text(value))
                                                .toList());
                            }
                        }
                    });
        } finally {
            assertThat(memory.used()).as("memory held after the statement").isZero();
        }
        return result;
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
