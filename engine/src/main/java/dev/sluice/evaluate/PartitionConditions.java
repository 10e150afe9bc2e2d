package dev.sluice.evaluate;

import dev.sluice.error.SluiceException;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prunes partitions by evaluating, on their values, as much of a query's conditions as those values decide. */
public final class PartitionConditions implements PartitionFilter {
    private final List<Expr> conditions;
    private final Map<String, Symbol> columns;

    /** {@code columns} gives, by the name of a table's column, the symbol that the conditions use for it. */
    public PartitionConditions(List<Expr> conditions, Map<String, Symbol> columns) {
        this.conditions = conditions;
        this.columns = columns;
    }

    /** For a scan's filters. */
    public static PartitionConditions of(Plan.TableScan scan) {
        Map<String, Symbol> keys = new HashMap<>();
        scan.columns().forEach((symbol, index) -> {
            TableColumn column = scan.table().columns().get(index);
            if (column.partitionKey()) {
                keys.put(column.name(), symbol);
            }
        });
        return new PartitionConditions(scan.filters(), keys);
    }

    @Override
    public List<Boolean> mayMatch(List<Field> keys, List<List<Value>> partitions) {
        List<Symbol> layout = keys.stream().map(this::symbolOf).toList();
        List<Evaluator> tests = conditions.stream()
                .map(condition -> weaken(condition, layout))
                .flatMap(Optional::stream)
                .map(condition -> Evaluators.compile(condition, layout))
                .toList();
        FlatVector[] row = new FlatVector[layout.size()];
        Arrays.setAll(row, i -> FlatVector.allocate(layout.get(i).type(), 1));
        List<Boolean> matches = new ArrayList<>(partitions.size());
        for (List<Value> partition : partitions) {
            for (int i = 0; i < row.length; i++) {
                row[i].reset();
                row[i].set(0, partition.get(i));
            }
            matches.add(tests.stream().allMatch(test -> mayPass(test, new Batch(row, 1))));
        }
        return matches;
    }

    private Symbol symbolOf(Field key) {
        Symbol symbol = columns.get(key.name());
        return symbol != null && symbol.type().equals(key.type()) ? symbol : new Symbol(key.name(), key.type());
    }

    private static boolean mayPass(Evaluator test, Batch partition) {
        try {
            return test.evaluate(partition).get(0).equals(Value.TRUE);
        } catch (SluiceException e) {
            // The scan raises this error itself if a row of the partition gets that far.
            return true;
        }
    }

    /** A condition on the known columns alone that is true whenever the given one is; empty if there is none. */
    private static Optional<Expr> weaken(Expr condition, List<Symbol> known) {
        if (known.containsAll(condition.symbols()) && condition.isDeterministic()) {
            return Optional.of(condition);
        }
        if (condition instanceof Expr.Form form
                && (form.kind() == Expr.Form.Kind.AND || form.kind() == Expr.Form.Kind.OR)) {
            List<Expr> parts = form.children().stream()
                    .map(part -> weaken(part, known))
                    .flatMap(Optional::stream)
                    .toList();
            boolean usable = form.kind() == Expr.Form.Kind.AND
                    ? !parts.isEmpty()
                    : parts.size() == form.children().size();
            return usable ? Optional.of(form.withChildren(parts)) : Optional.empty();
        }
        return Optional.empty();
    }
}
