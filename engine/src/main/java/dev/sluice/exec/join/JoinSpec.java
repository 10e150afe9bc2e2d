package dev.sluice.exec.join;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A join with its sides chosen.
 *
 * @param nullsMatch for each key, whether NULL equals NULL
 * @param conditions what a pair with equal keys must also pass
 * @param givesPairs false when only one side's rows come out
 */
public record JoinSpec(
        JoinSide build,
        JoinSide probe,
        List<Boolean> nullsMatch,
        List<Expr> conditions,
        boolean givesPairs,
        List<Symbol> outputs) {
    int keyCount() {
        return nullsMatch.size();
    }

    /** The build side's columns that are needed after the lookup, and so are stored. */
    List<Symbol> payload() {
        Set<Symbol> needed = new HashSet<>(outputs);
        conditions.forEach(condition -> needed.addAll(condition.symbols()));
        return build.layout().stream().filter(needed::contains).distinct().toList();
    }

    /** Whether finding the key is all that a probe row asks, so that the build's rows need not be kept. */
    boolean needsKeysOnly() {
        return !givesPairs && conditions.isEmpty() && !build.tracksMatches();
    }
}
