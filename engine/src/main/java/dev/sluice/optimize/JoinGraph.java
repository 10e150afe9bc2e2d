package dev.sluice.optimize;

import static java.util.Objects.requireNonNull;

import dev.sluice.estimate.ColumnGuess;
import dev.sluice.estimate.Estimator;
import dev.sluice.estimate.JoinSize;
import dev.sluice.estimate.Selectivity;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells what it would take to join two parts of a region. */
final class JoinGraph {
    /** Against one for a row that is probed with or given. */
    private static final double BUILD_COST = 2;

    /**
     * A way to join some of a region's members.
     *
     * @param connected whether its last join has any condition
     */
    record Tree(BitSet members, double rows, double cost, boolean connected, Supplier<Plan> plan) {}

    /** One side of an equality. */
    private record Term(Expr expr, BitSet members, ColumnGuess guess) {}

    /** Terms that are all equal, so that one key between any two of them is enough for a join. */
    private record EqualTerms(List<Term> terms, boolean nullsMatch) {}

    private record Test(Expr condition, BitSet needs, double share) {}

    /** A semi or anti join, which can follow once the members that it needs are there. */
    private record Filtering(Plan.Join join, BitSet needs, List<JoinSize.Key> keys, double share) {}

    private final JoinRegion region;
    private final List<Plan> plans;
    private final Estimator estimator;
    private final List<EqualTerms> equalities = new ArrayList<>();
    private final List<Test> tests = new ArrayList<>();
    private final Map<Integer, Filtering> filterings = new HashMap<>();

    /** {@code plans} stand in for the region's members. */
    JoinGraph(JoinRegion region, List<Plan> plans, Estimator estimator) {
        this.region = region;
        this.plans = plans;
        this.estimator = estimator;
        addEqualities();
        for (JoinRegion.Condition condition : region.conditions) {
            tests.add(new Test(
                    condition.test(), condition.needs(), Selectivity.of(List.of(condition.test()), this::guess)));
        }
        for (int member = 0; member < plans.size(); member++) {
            Plan.Join join = region.members.get(member).filtering();
            if (join != null) {
                filterings.put(member, filtering(join, plans.get(member)));
            }
        }
    }

    /** Chains of equal columns become one set, unless two are of the same member: nothing has equated those before its first join. */
    private void addEqualities() {
        Map<Expr, Set<Expr>> chains = new HashMap<>();
        for (JoinRegion.Equality equality : region.equalities) {
            if (isPlain(equality.key())) {
                Set<Expr> chain =
                        chains.computeIfAbsent(equality.key().left(), column -> new LinkedHashSet<>(List.of(column)));
                Set<Expr> other = Set.copyOf(chains.getOrDefault(
                        equality.key().right(), Set.of(equality.key().right())));
                chain.addAll(other);
                other.forEach(column -> chains.put(column, chain));
            }
        }
        Set<Expr> done = new HashSet<>();
        for (JoinRegion.Equality equality : region.equalities) {
            Plan.JoinKey key = equality.key();
            Set<Expr> chain = isPlain(key) ? requireNonNull(chains.get(key.left())) : Set.of();
            if (chain.isEmpty()
                    || chain.stream().map(region::membersOf).distinct().count() < chain.size()) {
                equalities.add(new EqualTerms(List.of(term(key.left()), term(key.right())), key.nullsMatch()));
            } else if (done.addAll(chain)) {
                // The largest table's column is preferred, since a join's run-time filter goes to its key's scan.
                List<Term> terms = chain.stream()
                        .map(this::term)
                        .sorted(Comparator.comparingDouble(
                                        (Term term) -> -term.guess().tableRows())
                                .thenComparingInt(term -> term.members().length()))
                        .toList();
                equalities.add(new EqualTerms(terms, false));
            }
        }
    }

    private static boolean isPlain(Plan.JoinKey key) {
        return !key.nullsMatch() && key.left() instanceof Symbol && key.right() instanceof Symbol;
    }

    private Term term(Expr expr) {
        return new Term(expr, region.membersOf(expr), guess(expr));
    }

    private ColumnGuess guess(Expr expr) {
        BitSet members = region.membersOf(expr);
        Plan first = plans.get(members.nextSetBit(0));
        return estimator.column(
                first,
                members.cardinality() == 1
                        ? expr
                        : expr.symbols().stream()
                                .filter(first.outputs()::contains)
                                .findFirst()
                                .orElseThrow());
    }

    private Filtering filtering(Plan.Join join, Plan right) {
        BitSet needs = new BitSet();
        List<JoinSize.Key> keys = new ArrayList<>();
        for (Plan.JoinKey key : join.keys()) {
            needs.or(region.membersOf(key.left()));
            keys.add(new JoinSize.Key(guess(key.left()), estimator.column(right, key.right())));
        }
        join.conditions().forEach(condition -> needs.or(region.membersOf(condition)));
        double share = Selectivity.of(
                join.conditions(),
                column -> right.outputs().contains(column) ? estimator.column(right, column) : guess(column));
        return new Filtering(join, needs, keys, share);
    }

    Tree single(int member) {
        BitSet members = new BitSet();
        members.set(member);
        return new Tree(members, estimator.rows(plans.get(member)), 0, true, () -> plans.get(member));
    }

    /** Whether it is the right side of a semi or anti join, which is nothing by itself. */
    boolean onlyFilters(Tree tree) {
        return tree.members().cardinality() == 1
                && filterings.containsKey(tree.members().nextSetBit(0));
    }

    /** Null if the two cannot be joined. */
    @Nullable
    Tree join(Tree left, Tree right) {
        if (onlyFilters(left)) {
            return null;
        }
        BitSet both = (BitSet) left.members().clone();
        both.or(right.members());
        Filtering filtering =
                onlyFilters(right) ? filterings.get(right.members().nextSetBit(0)) : null;
        if (filtering != null && !covers(left.members(), filtering.needs())) {
            return null;
        }
        List<Expr> conditions = new ArrayList<>();
        double share = 1;
        for (Test test : tests) {
            if (isNew(test.needs(), left, right, both)) {
                conditions.add(test.condition());
                share *= test.share();
            }
        }
        return filtering == null
                ? inner(left, right, both, conditions, share)
                : filter(left, right, both, filtering, conditions, share);
    }

    private Tree inner(Tree left, Tree right, BitSet both, List<Expr> conditions, double share) {
        List<Plan.JoinKey> keys = new ArrayList<>();
        List<JoinSize.Key> guesses = new ArrayList<>();
        for (EqualTerms equal : equalities) {
            Term onLeft = firstWithin(equal, left);
            Term onRight = firstWithin(equal, right);
            if (onLeft != null && onRight != null) {
                keys.add(new Plan.JoinKey(onLeft.expr(), onRight.expr(), equal.nullsMatch()));
                guesses.add(new JoinSize.Key(onLeft.guess(), onRight.guess()));
            } else if (equal.terms().size() == 2 && isNew(membersOf(equal), left, right, both)) {
                // One of its terms reads both sides.
                conditions.add(Exprs.compare(
                        equal.nullsMatch() ? Operators.NOT_DISTINCT : Operators.EQUAL,
                        equal.terms().getFirst().expr(),
                        equal.terms().getLast().expr()));
            }
        }
        double rows = JoinSize.of(Plan.JoinKind.INNER, left.rows(), right.rows(), guesses, share);
        double work = keys.isEmpty() ? left.rows() * right.rows() : hashing(left, right);
        return new Tree(
                both, rows, left.cost() + right.cost() + work + rows, !keys.isEmpty() || !conditions.isEmpty(), () -> {
                    Plan.Join pairs = Plans.join(
                            Plan.JoinKind.INNER, left.plan().get(), right.plan().get(), conditions);
                    return new Plan.Join(pairs.kind(), pairs.left(), pairs.right(), keys, conditions, pairs.outputs());
                });
    }

    private static Tree filter(
            Tree left, Tree right, BitSet both, Filtering filtering, List<Expr> conditions, double share) {
        Plan.Join join = filtering.join();
        double rows = JoinSize.of(join.kind(), left.rows(), right.rows(), filtering.keys(), filtering.share());
        return new Tree(both, Math.max(1, rows * share), left.cost() + hashing(left, right) + rows, true, () -> {
            Plan input = left.plan().get();
            return Plans.filter(
                    new Plan.Join(
                            join.kind(), input, right.plan().get(), join.keys(), join.conditions(), input.outputs()),
                    conditions);
        });
    }

    private static double hashing(Tree left, Tree right) {
        return BUILD_COST * Math.min(left.rows(), right.rows()) + Math.max(left.rows(), right.rows());
    }

    private static @Nullable Term firstWithin(EqualTerms equal, Tree tree) {
        for (Term term : equal.terms()) {
            if (covers(tree.members(), term.members())) {
                return term;
            }
        }
        return null;
    }

    private static BitSet membersOf(EqualTerms equal) {
        BitSet members = new BitSet();
        equal.terms().forEach(term -> members.or(term.members()));
        return members;
    }

    private static boolean isNew(BitSet needs, Tree left, Tree right, BitSet both) {
        return covers(both, needs) && !covers(left.members(), needs) && !covers(right.members(), needs);
    }

    private static boolean covers(BitSet members, BitSet needs) {
        for (int member = needs.nextSetBit(0); member >= 0; member = needs.nextSetBit(member + 1)) {
            if (!members.get(member)) {
                return false;
            }
        }
        return true;
    }
}
