package dev.sluice.plan;

import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One column that a {@link Plan.Window} adds. In a plan, its expressions are columns of the input or constants.
 *
 * @param distinct whether only the first row of each peer group counts, in a window that is ordered by the arguments
 * @param filter only rows in which this BOOLEAN is true count
 * @param ignoreNulls whether only rows count in which the first argument is not NULL
 */
public record WindowCall(
        Symbol output,
        WindowFunction function,
        List<Expr> arguments,
        boolean distinct,
        @Nullable Expr filter,
        boolean ignoreNulls,
        Frame frame) {
    public static WindowCall rowNumber() {
        WindowFunction function = WindowFunction.of(WindowFunction.Kind.ROW_NUMBER);
        return new WindowCall(
                new Symbol(function.name(), Type.BIGINT), function, List.of(), false, null, false, Frame.WHOLE);
    }

    /** All that it reads. */
    public List<Expr> expressions() {
        List<Expr> all = new ArrayList<>(arguments);
        if (filter != null) {
            all.add(filter);
        }
        all.addAll(frame.start().operands());
        all.addAll(frame.end().operands());
        return all;
    }

    public WindowCall map(UnaryOperator<Expr> change) {
        return new WindowCall(
                output,
                function,
                arguments.stream().map(change).toList(),
                distinct,
                filter == null ? null : change.apply(filter),
                ignoreNulls,
                frame.map(change));
    }
}
