package dev.sluice.exec.join;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import java.util.List;

/**
 * One side of a join.
 *
 * @param layout the columns of its batches
 * @param keepsUnmatched whether its rows that find no partner are kept, with NULLs for the other side
 */
public record JoinSide(List<Symbol> layout, List<Expr> keys, boolean keepsUnmatched) {}
