package dev.sluice.plan;

import dev.sluice.function.AggregateFunction;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A relational operator with its inputs. A parent refers to their columns by {@link Symbol}, never by position. */
public sealed interface Plan {
    List<Symbol> outputs();

    List<Plan> inputs();

    Plan withInputs(List<Plan> inputs);

    /** A node without inputs. */
    sealed interface Leaf extends Plan {
        @Override
        default List<Plan> inputs() {
            return List.of();
        }

        @Override
        default Plan withInputs(List<Plan> inputs) {
            return this;
        }
    }

    /** A node with one input, whose columns it passes on unless it says otherwise. */
    sealed interface Unary extends Plan {
        Plan input();

        @Override
        default List<Plan> inputs() {
            return List.of(input());
        }

        @Override
        default List<Symbol> outputs() {
            return input().outputs();
        }
    }

    /**
     * The rows of a table that pass all filters, which are tested in order.
     *
     * @param columns for each symbol of the outputs and the filters, its index in the table's columns
     */
    record TableScan(Table table, Map<Symbol, Integer> columns, List<Expr> filters, List<Symbol> outputs)
            implements Leaf {}

    /**
     * The rows of a shared plan, in its order.
     *
     * @param columns for each output, its column in the shared plan
     */
    record SharedScan(Shared shared, List<Symbol> columns, List<Symbol> outputs) implements Leaf {}

    /** Rows of expressions that read no column. {@code SELECT 1} projects one row of no columns. */
    record Values(List<Symbol> outputs, List<List<Expr>> rows) implements Leaf {}

    /** The rows that pass all conditions, which are tested in order. */
    record Filter(Plan input, List<Expr> conditions) implements Unary {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Filter(inputs.getFirst(), conditions);
        }
    }

    /** One expression for each output. A column may pass through under its own symbol. */
    record Project(Plan input, List<Symbol> outputs, List<Expr> expressions) implements Unary {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Project(inputs.getFirst(), outputs, expressions);
        }
    }

    /**
     * Pairs the rows whose keys are equal and which pass the other conditions. With no keys, every pair is tried. Which
     * side is built into a table is decided when it runs. Until the plan is unnested, the right side may use the left side's columns.
     *
     * @param outputs any of the two sides' columns
     */
    record Join(JoinKind kind, Plan left, Plan right, List<JoinKey> keys, List<Expr> conditions, List<Symbol> outputs)
            implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Join(kind, inputs.get(0), inputs.get(1), keys, conditions, outputs);
        }
    }

    /** What a join gives. The last three give each left row at most once, and none of the right side's columns. */
    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** The left rows that have a partner. */
        SEMI,
        /** The left rows that have none. */
        ANTI,
        /** All left rows, and as the last output a BOOLEAN, never NULL, that says whether the row has a partner. */
        MARK;

        public boolean givesPairs() {
            return this != SEMI && this != ANTI && this != MARK;
        }

        /** Whether a left row without a partner has no effect on the result. */
        public boolean dropsUnmatchedLeft() {
            return this == INNER || this == RIGHT || this == SEMI;
        }

        public boolean keepsLeft() {
            return this == LEFT || this == FULL;
        }

        public boolean keepsRight() {
            return this == RIGHT || this == FULL;
        }
    }

    /** Two expressions of one type, one over each side. NULL matches NULL only for IS NOT DISTINCT FROM. */
    record JoinKey(Expr left, Expr right, boolean nullsMatch) {}

    /** One row for each distinct key, or exactly one row without keys: the keys, under their symbols, then the calls. */
    record Aggregate(Plan input, List<Symbol> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public List<Symbol> outputs() {
            return Stream.concat(keys.stream(), calls.stream().map(AggregateCall::output))
                    .toList();
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Aggregate(inputs.getFirst(), keys, calls);
        }
    }

    /** An aggregate over columns of the input, and only over rows where the BOOLEAN {@code filter}, if any, is true. */
    record AggregateCall(
            Symbol output,
            AggregateFunction function,
            List<Symbol> arguments,
            boolean distinct,
            @Nullable Symbol filter) {
        public AggregateCall withOutput(Symbol column) {
            return new AggregateCall(column, function, arguments, distinct, filter);
        }

        public AggregateCall withFilter(Symbol condition) {
            return new AggregateCall(output, function, arguments, distinct, condition);
        }
    }

    /**
     * The rows of each input in turn.
     *
     * @param columns for each input, its column for each of the outputs
     */
    record UnionAll(List<Plan> inputs, List<List<Symbol>> columns, List<Symbol> outputs) implements Plan {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new UnionAll(inputs, columns, outputs);
        }
    }

    /**
     * Each row once for each of the copies, which have a column or a constant for each output. An output under an input's symbol is that column in all copies.
     */
    record Expand(Plan input, List<Symbol> outputs, List<List<Expr>> copies) implements Unary {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Expand(inputs.getFirst(), outputs, copies);
        }
    }

    /** Each row as often as its BIGINT column {@code times} says, which is never NULL. */
    record Repeat(Plan input, Symbol times) implements Unary {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Repeat(inputs.getFirst(), times);
        }
    }

    /**
     * Each row once for each place in the longest of its lists, with their elements there, or NULL past a list's end.
     *
     * @param ordinal a last output that counts the places from 1
     * @param keepsEmpty whether a row without elements comes out once, with a NULL ordinal
     */
    record Explode(
            Plan input,
            List<Symbol> lists,
            List<Symbol> elements,
            @Nullable Symbol ordinal,
            boolean keepsEmpty) implements Unary {
        @Override
        public List<Symbol> outputs() {
            List<Symbol> outputs = new ArrayList<>(input.outputs());
            outputs.addAll(elements);
            if (ordinal != null) {
                outputs.add(ordinal);
            }
            return outputs;
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Explode(inputs.getFirst(), lists, elements, ordinal, keepsEmpty);
        }
    }

    /**
     * The anchor's rows, and then the step's for as long as it gives any. Both have the outputs' types, in their order.
     *
     * @param distinct whether a row that came before is dropped
     */
    record Recursion(WorkingTable table, Plan anchor, Plan step, boolean distinct, List<Symbol> outputs)
            implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(anchor, step);
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Recursion(table, inputs.get(0), inputs.get(1), distinct, outputs);
        }
    }

    /** Within the step of a {@link Recursion}, all columns of the rows that were added last. */
    record LastRound(WorkingTable table, List<Symbol> outputs) implements Leaf {}

    /**
     * Removes from a table the rows whose BIGINT locator is not NULL, and passes on those for which the BOOLEAN {@code adds} is true.
     *
     * @param ifRepeated the error for a locator that comes twice; without one, the second is passed over
     */
    record Removal(
            Plan input,
            TableWrite write,
            Symbol locator,
            Symbol adds,
            @Nullable String ifRepeated) implements Unary {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Removal(inputs.getFirst(), write, locator, adds, ifRepeated);
        }
    }

    /** The input in order. */
    record Sort(Plan input, List<SortKey> keys) implements Unary {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Sort(inputs.getFirst(), keys);
        }
    }

    /** The input's columns, then one for each call over the partitions in this order. */
    record Window(Plan input, List<Symbol> partition, List<SortKey> order, List<WindowCall> calls)
            implements Partitioned {
        @Override
        public List<Symbol> outputs() {
            return Stream.concat(input.outputs().stream(), calls.stream().map(WindowCall::output))
                    .toList();
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Window(inputs.getFirst(), partition, order, calls);
        }
    }

    /** The first {@code count} rows of each partition, in no particular order. Of equal rows, the earlier come first. */
    record FirstRows(Plan input, List<Symbol> partition, List<SortKey> order, long count) implements Partitioned {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new FirstRows(inputs.getFirst(), partition, order, count);
        }
    }

    /** A node that takes the rows which are equal in some columns together, in an order. */
    sealed interface Partitioned extends Unary {
        List<Symbol> partition();

        List<SortKey> order();

        /** The columns of both, each once. */
        default List<Symbol> keys() {
            return Stream.concat(partition().stream(), order().stream().map(SortKey::column))
                    .distinct()
                    .toList();
        }
    }

    /** A column to order by. */
    record SortKey(Symbol column, boolean descending, boolean nullsFirst) {}

    /** At most {@code count} rows after the first {@code offset}; {@link Long#MAX_VALUE} stands for all. */
    record Limit(Plan input, long count, long offset) implements Unary {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Limit(inputs.getFirst(), count, offset);
        }
    }
}
