package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Parses the list after GROUP BY, and spells out ROLLUP, CUBE and GROUPING SETS as sets of keys. */
final class GroupByParser {
    /** A CUBE of twelve keys. Every input row is grouped once for each set. */
    static final int MAX_SETS = 4096;

    private static final List<BitSet> EMPTY_SET = List.of(new BitSet());

    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final List<Expression> keys = new ArrayList<>();

    GroupByParser(Tokens tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    /** The keys; or, if there are several sets, one {@link Expression.GroupingSets}. */
    List<Expression> parse() {
        SqlPosition at = tokens.position();
        if (tokens.acceptAny("all", "*")) {
            return List.of(Expression.Star.all(at));
        }
        List<BitSet> sets = EMPTY_SET;
        for (List<BitSet> element : tokens.list(this::element)) {
            sets = product(sets, element);
        }
        return sets.size() == 1 ? keys : List.of(new Expression.GroupingSets(keys, sets, at));
    }

    private List<BitSet> element() {
        if (tokens.accept("grouping", "sets")) {
            List<BitSet> sets = new ArrayList<>();
            tokens.nested(
                    1,
                    () -> tokens.bracketedList(() -> {
                        sets.addAll(element());
                        return checked(sets.size());
                    }));
            return sets;
        }
        if (tokens.is("rollup", "(") || tokens.is("cube", "(")) {
            boolean cube = tokens.next().key().equals("cube");
            List<BitSet> units = tokens.bracketedList(this::unit);
            return cube ? cube(units) : rollup(units);
        }
        return tokens.accept("(", ")") ? EMPTY_SET : List.of(unit());
    }

    private List<BitSet> rollup(List<BitSet> units) {
        List<BitSet> sets = new ArrayList<>(checked(units.size() + 1L));
        sets.add(new BitSet());
        units.forEach(unit -> sets.add(union(sets.getLast(), unit)));
        return sets;
    }

    private List<BitSet> cube(List<BitSet> units) {
        List<BitSet> sets = EMPTY_SET;
        for (BitSet unit : units) {
            sets = product(sets, List.of(new BitSet(), unit));
        }
        return sets;
    }

    /** One key, or several in brackets that come and go together. */
    private BitSet unit() {
        int first = keys.size();
        keys.addAll(
                tokens.isTuple() ? tokens.bracketedList(expressions::expression) : List.of(expressions.expression()));
        BitSet unit = new BitSet();
        unit.set(first, keys.size());
        return unit;
    }

    private List<BitSet> product(List<BitSet> left, List<BitSet> right) {
        List<BitSet> sets = new ArrayList<>(checked((long) left.size() * right.size()));
        left.forEach(one -> right.forEach(other -> sets.add(union(one, other))));
        return sets;
    }

    private static BitSet union(BitSet one, BitSet other) {
        BitSet both = (BitSet) one.clone();
        both.or(other);
        return both;
    }

    private int checked(long sets) {
        if (sets > MAX_SETS) {
            throw SluiceException.usage("GROUP BY makes more than " + MAX_SETS
                            + " grouping sets. List those that are needed with GROUPING SETS")
                    .at(tokens.position());
        }
        return (int) sets;
    }
}
