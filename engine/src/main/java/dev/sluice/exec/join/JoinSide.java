package dev.sluice.exec.join;

import dev.sluice.plan.Symbol;
import dev.sluice.type.Type;
import java.util.List;

/**
 * One side of a join.
 *
 * @param layout the columns of its batches, of which the keys are the first
 */
public record JoinSide(List<Symbol> layout, Alone alone) {
    /** Which of its rows the join gives by themselves, with NULL for any column of the other side. */
    public enum Alone {
        NONE,
        UNMATCHED,
        MATCHED,
        /** All, each with a mark that says whether it has a partner. */
        MARKED
    }

    List<Type> types() {
        return Symbol.typesOf(layout);
    }

    boolean tracksMatches() {
        return alone != Alone.NONE;
    }

    /** Whether a row without a partner can be left out beforehand. */
    public boolean dropsUnmatched() {
        return alone == Alone.NONE || alone == Alone.MATCHED;
    }
}
