package dev.sluice.estimate;

import dev.sluice.plan.Plan;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The rows of a join, from how many values its keys range over. */
public final class JoinSize {
    /** An anti join is never taken to leave nothing. */
    private static final double LEAST_UNMATCHED = 0.1;

    /** The two sides of an equality. */
    public record Key(ColumnGuess left, ColumnGuess right) {
        /**
         * The greater count of values, if it can be trusted. One that is close to its table's rows is mostly just an upper bound, and the column more likely refers to the other as a key.
         */
        double values(boolean pairs) {
            boolean leftHasMore = left.distinct() > right.distinct();
            ColumnGuess more = leftHasMore ? left : right;
            // Filtering a key by a list is what semi joins are for.
            boolean trusted = !more.looksUnique() || (!pairs && leftHasMore && !Double.isNaN(more.min()));
            return trusted ? more.distinct() : Math.min(left.distinct(), right.distinct());
        }

        boolean joinsSameTablesAs(Key other) {
            return left.tableRows() == other.left.tableRows() && right.tableRows() == other.right.tableRows();
        }
    }

    private JoinSize() {}

    /** {@code share} is that of the pairs with equal keys which pass the other conditions. */
    public static double of(Plan.JoinKind kind, double left, double right, List<Key> keys, double share) {
        double pairs = left * right * share / combinations(keys, kind.givesPairs());
        double matched = left * Math.min(1, pairs / left);
        double rows = switch (kind) {
            case INNER -> pairs;
            case LEFT -> Math.max(pairs, left);
            case RIGHT -> Math.max(pairs, right);
            case FULL -> Math.max(pairs, Math.max(left, right));
            case SEMI -> matched;
            case ANTI -> Math.max(left - matched, left * LEAST_UNMATCHED);
            case MARK -> left;
        };
        return Estimator.bounded(rows);
    }

    /** Several keys between the same two tables are one composite key, which has no more values than either has rows. */
    private static double combinations(List<Key> keys, boolean pairs) {
        double all = 1;
        List<Key> waiting = new ArrayList<>(keys);
        while (!waiting.isEmpty()) {
            Key first = waiting.getFirst();
            double composite = 1;
            double most = Math.min(first.left().tableRows(), first.right().tableRows());
            for (Iterator<Key> each = waiting.iterator(); each.hasNext(); ) {
                Key key = each.next();
                if (key.joinsSameTablesAs(first)) {
                    composite *= key.values(pairs);
                    most = Math.max(most, key.values(pairs));
                    each.remove();
                }
            }
            all *= Math.min(composite, most);
        }
        return Estimator.bounded(all);
    }
}
