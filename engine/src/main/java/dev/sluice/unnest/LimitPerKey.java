package dev.sluice.unnest;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A correlated LIMIT, which counts each outer value's rows by themselves. */
final class LimitPerKey {
    private LimitPerKey() {}

    static Domain.Keyed apply(Plan.Limit limit, Function<Plan, Domain.Keyed> push) {
        Plan.Sort sort = limit.input() instanceof Plan.Sort sorted ? sorted : new Plan.Sort(limit.input(), List.of());
        Domain.Keyed input = push.apply(sort.input());
        WindowCall number = WindowCall.rowNumber();
        List<Expr> bounds = new ArrayList<>();
        if (limit.count() < Long.MAX_VALUE - limit.offset()) {
            bounds.add(Exprs.compare("<=", number.output(), Exprs.bigint(limit.offset() + limit.count())));
        }
        if (limit.offset() > 0) {
            bounds.add(Exprs.compare(">", number.output(), Exprs.bigint(limit.offset())));
        }
        Plan numbered = new Plan.Window(input.plan(), input.keys(), sort.keys(), List.of(number));
        return new Domain.Keyed(Plans.filter(numbered, bounds), input.keys());
    }
}
