package dev.sluice.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The rows of its partition that a window call looks at for one row. Its expressions are columns or constants. */
public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
    public static final Frame WHOLE = new Frame(Unit.ROWS, Bound.UNBOUNDED, Bound.UNBOUNDED, Exclusion.NO_OTHERS);

    /** The whole partition for its first row, and nothing for the others. */
    public static final Frame ONCE = new Frame(Unit.ONCE, Bound.UNBOUNDED, Bound.UNBOUNDED, Exclusion.NO_OTHERS);

    /** What a bound counts. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS,
        ONCE
    }

    /** Where a bound lies from the current row. */
    public enum Side {
        UNBOUNDED,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /** The rows that are left out around the current one. */
    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /**
     * One end of a frame.
     *
     * @param operands for PRECEDING and FOLLOWING: a BIGINT count or, in a RANGE, the order key and the key at the
     *     bound, in one type
     */
    public record Bound(Side side, List<Expr> operands) {
        public static final Bound UNBOUNDED = new Bound(Side.UNBOUNDED, List.of());
        public static final Bound CURRENT_ROW = new Bound(Side.CURRENT_ROW, List.of());

        Bound map(UnaryOperator<Expr> change) {
            return new Bound(side, operands.stream().map(change).toList());
        }
    }

    /** Whether each row's frame has those of the rows before it. */
    public boolean isGrowing() {
        return start.side == Side.UNBOUNDED && exclusion == Exclusion.NO_OTHERS;
    }

    public boolean isWhole() {
        return isGrowing() && end.side == Side.UNBOUNDED;
    }

    Frame map(UnaryOperator<Expr> change) {
        return new Frame(unit, start.map(change), end.map(change), exclusion);
    }
}
