package dev.sluice.exec;

import dev.sluice.plan.Plan;

/** Guesses of row counts. They only choose which side of a join is built, so their order matters more than their size. */
final class Estimates {
    private static final double SHARE_PASSING_A_CONDITION = 0.5;
    private static final double ROWS_PER_GROUP = 10;

    private Estimates() {}

    static double filtered(double rows, long conditions) {
        return rows * Math.pow(SHARE_PASSING_A_CONDITION, (double) conditions);
    }

    static double joined(Plan.Join join, double left, double right) {
        return join.keys().isEmpty() ? left * right : Math.max(left, right);
    }

    static double grouped(Plan.Aggregate aggregate, double rows) {
        return aggregate.keys().isEmpty() ? 1 : Math.max(1, rows / ROWS_PER_GROUP);
    }
}
