package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run of inner joins, with the semi and anti joins among them, taken apart into relations and what connects them. */
final class JoinRegion {
    /** A relation to join. For the right side of a semi or anti join, {@code filtering} is that join. */
    record Member(Plan plan, Plan.@Nullable Join filtering) {}

    /** An equality, with the members that each side reads. */
    record Equality(Plan.JoinKey key, BitSet left, BitSet right) {}

    /** Any other condition, which can be tested once these members are joined. */
    record Condition(Expr test, BitSet needs) {}

    final List<Member> members = new ArrayList<>();
    final List<Equality> equalities = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

    private final Map<Symbol, Integer> owners = new HashMap<>();
    private final Map<Symbol, Expr> renames = new HashMap<>();

    JoinRegion(Plan root) {
        collect(root);
    }

    /** Whether a region goes on into this node. */
    static boolean includes(Plan plan) {
        if (plan instanceof Plan.Project project) {
            return project.expressions().stream().allMatch(Symbol.class::isInstance) && includes(project.input());
        }
        if (!(plan instanceof Plan.Join join)) {
            return false;
        }
        return switch (join.kind()) {
            case INNER -> join.conditions().stream().allMatch(Expr::isDeterministic);
            case SEMI, ANTI ->
                !join.keys().isEmpty()
                        && join.keys().stream().allMatch(key -> Rewrites.isSafe(key.left()))
                        && join.conditions().stream().allMatch(Rewrites::isSafe);
            case LEFT, RIGHT, FULL, MARK -> false;
        };
    }

    /** An expression over the root's outputs, in terms of the members' columns. */
    Expr resolve(Expr expr) {
        return Exprs.substitute(expr, renames);
    }

    /** The members whose columns an expression reads, other than the right sides of semi and anti joins. */
    BitSet membersOf(Expr expr) {
        BitSet read = new BitSet();
        expr.symbols().stream().map(owners::get).filter(Objects::nonNull).forEach(read::set);
        return read;
    }

    private void collect(Plan plan) {
        if (!includes(plan)) {
            plan.outputs().forEach(column -> owners.put(column, members.size()));
            members.add(new Member(plan, null));
            return;
        }
        int first = members.size();
        collect(plan.inputs().getFirst());
        if (plan instanceof Plan.Project project) {
            renames.putAll(Exprs.definitions(project.outputs(), Exprs.map(project.expressions(), this::resolve)));
            return;
        }
        Plan.Join join = (Plan.Join) plan;
        boolean inner = join.kind() == Plan.JoinKind.INNER;
        if (inner) {
            collect(join.right());
        }
        List<Plan.JoinKey> keys = join.keys().stream()
                .map(key -> new Plan.JoinKey(resolve(key.left()), resolve(key.right()), key.nullsMatch()))
                .toList();
        List<Expr> tests = Exprs.map(join.conditions(), this::resolve);
        if (inner) {
            keys.forEach(this::add);
            addConditions(tests, first);
        } else {
            members.add(new Member(
                    join.right(), new Plan.Join(join.kind(), join.left(), join.right(), keys, tests, join.outputs())));
        }
    }

    private void add(Plan.JoinKey key) {
        equalities.add(new Equality(key, membersOf(key.left()), membersOf(key.right())));
    }

    /** A condition that can fail waits for all members that were beneath it, unless it can be a key. */
    private void addConditions(List<Expr> tests, int firstBeneath) {
        List<Expr> others = new ArrayList<>();
        for (Expr test : tests) {
            Plan.JoinKey key = asKey(test, others);
            if (key != null) {
                add(key);
                continue;
            }
            others.add(test);
            BitSet needs = membersOf(test);
            if (test.canFail() || needs.cardinality() < 2) {
                needs.set(firstBeneath, members.size());
            }
            conditions.add(new Condition(test, needs));
        }
    }

    private Plan.@Nullable JoinKey asKey(Expr test, List<Expr> earlier) {
        if (test.children().size() != 2) {
            return null;
        }
        BitSet left = membersOf(test.children().getFirst());
        BitSet right = membersOf(test.children().getLast());
        return left.intersects(right)
                ? null
                : ExtractJoinKeys.guardedKey(test, earlier, columnsOf(left), columnsOf(right));
    }

    private Set<Symbol> columnsOf(BitSet some) {
        Set<Symbol> columns = new HashSet<>();
        some.stream()
                .forEach(member -> columns.addAll(members.get(member).plan().outputs()));
        return columns;
    }
}
