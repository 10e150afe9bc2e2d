package dev.sluice.evaluate;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests conditions in turn, and asks for each column as late as possible: only when something needs it, and only for
 * the rows that are left by then. It serves one thread.
 */
public final class FilterChain {
    /** Gives a column's values at ascending rows. It is asked at most once for each column of a batch. */
    public interface Columns {
        Vector read(int column, int[] rows, int count);
    }

    private final Step[] steps;
    private final int[] outputs;
    private final int[] lastStepUsing;
    private final @Nullable Vector[] loaded;
    private final Vector[] result;
    private int[] rows = Rows.ALL;

    public FilterChain(List<Expr> conditions, List<Symbol> layout, List<Symbol> outputs) {
        this(conditions, List.of(), layout, outputs);
    }

    /** The optional conditions come last, and are tested only while they drop enough rows. */
    public FilterChain(List<Expr> conditions, List<Expr> optional, List<Symbol> layout, List<Symbol> outputs) {
        this.outputs = Symbol.indexesIn(layout, outputs);
        loaded = new Vector[layout.size()];
        result = new Vector[outputs.size()];
        lastStepUsing = new int[layout.size()];
        steps = new Step[conditions.size() + optional.size()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = i < conditions.size()
                    ? new Step(conditions.get(i), null, layout)
                    : new Step(optional.get(i - conditions.size()), new Payoff(), layout);
            for (int column : steps[i].columns) {
                lastStepUsing[column] = i;
            }
        }
        for (int column : this.outputs) {
            lastStepUsing[column] = steps.length;
        }
    }

    /** The outputs for the rows that pass. When none does, the batch is empty and its columns mean nothing. */
    public Batch apply(int size, Columns columns) {
        Arrays.fill(loaded, null);
        rows = Rows.ALL;
        int count = size;
        for (int i = 0; i < steps.length; i++) {
            Step step = steps[i];
            if (step.payoff != null && step.payoff.skipsBatch()) {
                continue;
            }
            Vector truth = step.condition.evaluate(load(columns, step.columns, count, step.inputs));
            int passed = Booleans.selectTrue(truth, count, step.passed);
            if (step.payoff != null) {
                step.payoff.record(count, passed);
            }
            if (passed == 0) {
                return new Batch(result, 0);
            }
            if (passed < count) {
                narrow(i, passed);
                rows = count == size ? step.passed : Rows.compose(rows, step.passed, passed, step.rows);
                count = passed;
            }
        }
        return load(columns, outputs, count, result);
    }

    /** Which rows the last result holds. */
    public int[] rows() {
        return rows;
    }

    private Batch load(Columns columns, int[] wanted, int count, Vector[] into) {
        for (int i = 0; i < wanted.length; i++) {
            Vector vector = loaded[wanted[i]];
            into[i] = vector != null ? vector : columns.read(wanted[i], rows, count);
            loaded[wanted[i]] = into[i];
        }
        return new Batch(into, count);
    }

    private void narrow(int stepIndex, int count) {
        Step step = steps[stepIndex];
        for (int column = 0; column < loaded.length; column++) {
            Vector vector = loaded[column];
            if (vector != null && lastStepUsing[column] > stepIndex) {
                loaded[column] = step.selectors[column].select(vector, step.passed, count);
            }
        }
    }

    /** Has arrays of its own, because views made in earlier steps still use theirs. */
    private static final class Step {
        final Evaluator condition;
        final int[] columns;
        final Vector[] inputs;
        final Selector[] selectors;
        final int[] passed = new int[Batch.MAX_ROWS];
        final int[] rows = new int[Batch.MAX_ROWS];

        final @Nullable Payoff payoff;

        Step(Expr expr, @Nullable Payoff payoff, List<Symbol> layout) {
            this.payoff = payoff;
            List<Symbol> symbols = List.copyOf(expr.symbols());
            condition = Evaluators.compile(expr, symbols);
            columns = Symbol.indexesIn(layout, symbols);
            inputs = new Vector[columns.length];
            selectors = Selector.array(layout.size());
        }
    }
}
