package dev.sluice.report;

import dev.sluice.evaluate.Projection;
import dev.sluice.function.Casts;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.Flattener;
import java.util.List;

/** Casts each column of a batch to text, a vector at a time. */
final class TextColumns {
    private final Projection casts;
    private final Flattener[] flatteners;
    private final BytesVector[] texts;

    TextColumns(List<Field> fields) {
        List<Symbol> columns = fields.stream()
                .map(field -> new Symbol(field.name(), field.type()))
                .toList();
        casts = new Projection(columns.stream().map(TextColumns::toText).toList(), columns);
        flatteners = Flattener.array(columns.size());
        texts = new BytesVector[columns.size()];
    }

    private static Expr toText(Symbol column) {
        return column.type().equals(Type.VARCHAR)
                ? column
                : new Expr.Call(Casts.between(column.type(), Type.VARCHAR, false), List.of(column), null);
    }

    BytesVector[] of(Batch batch) {
        Batch cast = casts.apply(batch);
        for (int i = 0; i < texts.length; i++) {
            texts[i] = (BytesVector) flatteners[i].flatten(cast.column(i), batch.size());
        }
        return texts;
    }
}
