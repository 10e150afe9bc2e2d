package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.error.SluiceException;
import dev.sluice.evaluate.Evaluator;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.evaluate.PartitionConditions;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyOptions;
import dev.sluice.spi.PartitionCondition;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.sql.Expression;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A COPY's REPLACE_WHERE, bound to its partition columns. */
final class ReplaceWhere implements PartitionCondition {
    private final List<Field> keys;
    private final PartitionFilter onSomeKeys;
    private final Evaluator onAllKeys;
    private final FlatVector[] row;

    ReplaceWhere(Expression written, CopyCall call, Binder binder) {
        List<Symbol> columns = call.columns().stream()
                .map(field -> new Symbol(field.name(), field.type()))
                .toList();
        List<Integer> places = new CopyOptions(call).columns("partition_by");
        List<Symbol> layout = places.stream().map(columns::get).toList();
        if (layout.isEmpty()) {
            throw SluiceException.usage("REPLACE_WHERE needs PARTITION_BY").at(written.position());
        }
        Expr condition = binder.condition(written, columns, "REPLACE_WHERE");
        for (Symbol used : condition.symbols()) {
            if (!layout.contains(used)) {
                throw SluiceException.usage("REPLACE_WHERE replaces whole partitions, so it takes only the columns of"
                                + " PARTITION_BY, and \"" + used.name() + "\" is not one")
                        .at(written.position());
            }
        }
        if (!condition.isDeterministic()) {
            throw SluiceException.usage("REPLACE_WHERE cannot take a random value")
                    .at(written.position());
        }
        Map<String, Symbol> byName = new HashMap<>();
        layout.forEach(key -> byName.put(key.name(), key));
        keys = places.stream().map(call.columns()::get).toList();
        onSomeKeys = new PartitionConditions(List.of(condition), byName);
        onAllKeys = Evaluators.compile(condition, layout);
        row = keys.stream().map(key -> FlatVector.allocate(key.type(), 1)).toArray(FlatVector[]::new);
    }

    /** Unlike in pruning, an error is not taken for a match, since what matches is deleted. */
    @Override
    public synchronized boolean mayHold(List<Value> leadingValues) {
        if (leadingValues.size() < keys.size()) {
            return onSomeKeys
                    .mayMatch(keys.subList(0, leadingValues.size()), List.of(leadingValues))
                    .getFirst();
        }
        for (int i = 0; i < row.length; i++) {
            row[i].reset();
            row[i].set(0, leadingValues.get(i));
        }
        return onAllKeys.evaluate(new Batch(row, 1)).get(0).equals(Value.TRUE);
    }
}
