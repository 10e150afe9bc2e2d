package dev.sluice;

import dev.sluice.function.Casts;
import dev.sluice.statement.ResultHandler;
import dev.sluice.testkit.DuckDb;
import dev.sluice.type.Field;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Collects a statement's result in the oracle's form. */
public record TextResult(DuckDb.Result result) implements ResultHandler {
    public TextResult() {
        this(new DuckDb.Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    }

    @Override
    public void fields(List<Field> fields) {
        fields.forEach(field -> result.names().add(field.name()));
        fields.forEach(field -> result.types().add(field.type().toString()));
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
}
