package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Relation;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.RowChange.Match;
import dev.sluice.sql.TypeName;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds MERGE: one join of target and source, then for each of its rows the number of the clause that takes it. */
final class MergeBinder {
    private static final String CHANGED_TWICE =
            "This MERGE would change one row of %s twice, since several rows of its source"
                    + " match it. Narrow the ON, or keep one row for each key, as with QUALIFY row_number() OVER (...) = 1";

    private static final Expr NO_CLAUSE = Exprs.bigint(0);
    private static final Expr NO_ROW = Exprs.nullOf(Type.BIGINT);

    private final RowChange.Merge merge;
    private final RowChangeBinder change;
    private final Context context;
    private final Subqueries subqueries;
    private final Source source;

    /** NULL where no row of the source matches. */
    private final Symbol inSource = new Symbol("in_source", Type.BOOLEAN);

    /** For each kind of row, pairs of a condition and what to make of the rows that meet it. */
    private final Map<Match, List<Expr>> branches = new EnumMap<>(Match.class);

    /** The clauses that change something, numbered from 1. */
    private final List<Effect> effects = new ArrayList<>();

    /** {@code row} ends in the row id, and is empty if nothing is added. */
    private record Effect(boolean removes, List<Expr> row) {}

    MergeBinder(RowChange.Merge merge, RowChangeBinder change) {
        this.merge = merge;
        this.change = change;
        context = change.context();
        subqueries = new Subqueries(context);
        Source bound = FromBinder.prepare(
                        merge.source(),
                        context,
                        has(Match.NOT_MATCHED) ? Hints.NONE : Hints.NONE.and(merge.on(), context))
                .bind(null);
        source = bound.withPlan(Plans.extend(bound.plan(), Map.of(inSource, Exprs.TRUE)));
    }

    Plan bind() {
        Source joined = change.join(joinKind(), source, merge.source(), merge.on(), merge.using());
        for (RowChange.When clause : merge.clauses()) {
            Source visible = switch (clause.match()) {
                case MATCHED -> joined;
                case NOT_MATCHED -> source;
                case NOT_MATCHED_BY_SOURCE -> change.target();
            };
            RowClause names = new RowClause(context, RowChangeBinder.scopeOf(visible), subqueries, "MERGE");
            branches.computeIfAbsent(clause.match(), _ -> new ArrayList<>())
                    .addAll(context.budget().nested(0, clause.position(), () -> branch(clause, names)));
        }
        Symbol taken = new Symbol("clause", Type.BIGINT);
        Expr choice = subqueries.simplify(choice());
        Plan plan = Plans.extend(subqueries.joinTo(narrowed(joined.plan()), List.of(choice)), Map.of(taken, choice));
        plan = Plans.filter(plan, List.of(Exprs.compare("<>", taken, NO_CLAUSE)));

        List<Expr> row = new ArrayList<>();
        int width = effects.stream().mapToInt(effect -> effect.row.size()).max().orElse(0);
        for (int i = 0; i < width; i++) {
            int place = i;
            row.add(subqueries.simplify(
                    byClause(taken, effect -> effect.row.isEmpty() ? null : effect.row.get(place), NO_ROW)));
        }
        Expr removed = byClause(taken, effect -> effect.removes ? change.locator() : NO_ROW, NO_ROW);
        Expr adds = byClause(taken, effect -> effect.row.isEmpty() ? Exprs.FALSE : Exprs.TRUE, Exprs.FALSE);
        return change.removal(
                change.projected(subqueries.joinTo(plan, row), row, removed, adds),
                CHANGED_TWICE.replace("%s", change.columns().table()));
    }

    private boolean has(Match match) {
        return merge.clauses().stream().anyMatch(clause -> clause.match() == match);
    }

    private Relation.Join.Kind joinKind() {
        if (has(Match.NOT_MATCHED_BY_SOURCE)) {
            return has(Match.NOT_MATCHED) ? Relation.Join.Kind.FULL : Relation.Join.Kind.LEFT;
        }
        return has(Match.NOT_MATCHED) ? Relation.Join.Kind.RIGHT : Relation.Join.Kind.INNER;
    }

    /** The clause's condition, and its number. */
    private List<Expr> branch(RowChange.When clause, RowClause names) {
        ExpressionBinder binder = new ExpressionBinder(context, names);
        Expr condition = clause.condition() == null ? Exprs.TRUE : binder.bindAs(clause.condition(), Type.BOOLEAN);
        if (clause.action() instanceof RowChange.Skip) {
            return List.of(condition, NO_CLAUSE);
        }
        if (clause.action() instanceof RowChange.Fail fail) {
            return List.of(condition, binder.bindAs(error(clause, fail.message()), Type.BIGINT));
        }
        effects.add(effect(clause, names));
        return List.of(condition, Exprs.bigint(effects.size()));
    }

    private static Expression error(RowChange.When clause, @Nullable Expression message) {
        SqlPosition at = clause.position();
        String start = "A row reached the ERROR of " + clause.match();
        return Expression.Call.of(
                "error",
                at,
                message == null
                        ? Expression.Literal.text(start, at)
                        : Expression.Call.of(
                                "concat",
                                at,
                                Expression.Literal.text(start + ": ", at),
                                new Expression.Cast(message, TypeName.of("VARCHAR"), false, at)));
    }

    private Effect effect(RowChange.When clause, RowClause names) {
        TableColumns columns = change.columns();
        SqlPosition at = clause.position();
        if (clause.action() instanceof RowChange.Assign assign) {
            return new Effect(true, change.assigned(assign.assignments(), names));
        }
        if (clause.action() instanceof RowChange.Add add) {
            List<Integer> places = add.row().isEmpty() ? List.of() : columns.placesOf(add.columns());
            return inserting(places, columns.cells(places, add.row(), new ExpressionBinder(context, names), at), at);
        }
        return clause.action() instanceof RowChange.TakeSource take
                ? takingSource(take, clause)
                : new Effect(true, List.of());
    }

    private Effect inserting(List<Integer> places, List<Expr> values, SqlPosition at) {
        List<Expr> row = change.columns().newRow(places, values, at);
        row.add(NO_ROW);
        return new Effect(false, row);
    }

    private Effect takingSource(RowChange.TakeSource take, RowChange.When clause) {
        if (clause.match() == Match.NOT_MATCHED_BY_SOURCE) {
            throw SluiceException.usage(
                    clause.match() + " has no row of the source to take. Give values with SET or VALUES");
        }
        TableColumns columns = change.columns();
        List<Binding> given =
                source.columns().stream().filter(column -> !column.hidden()).toList();
        List<Integer> places = columns.placesOf(
                take.byName() ? given.stream().map(Binding::name).toList() : List.of());
        if (given.size() != places.size()) {
            throw SluiceException.usage(
                    "The source has " + given.size() + " columns, but " + columns.table() + " has " + places.size()
                            + ". Write " + (take.inserts() ? "INSERT" : "UPDATE") + " BY NAME, or list the columns");
        }
        List<Expr> values = given.stream().map(Binding::use).toList();
        if (take.inserts()) {
            return inserting(places, values, clause.position());
        }
        List<Expr> row = change.oldRow();
        for (int i = 0; i < places.size(); i++) {
            row.set(
                    places.get(i),
                    Exprs.cast(values.get(i), columns.get(places.get(i)).type(), clause.position()));
        }
        return new Effect(true, row);
    }

    private Expr choice() {
        List<Expr> kinds = new ArrayList<>();
        if (has(Match.NOT_MATCHED)) {
            kinds.addAll(List.of(Exprs.isNull(change.locator()), choice(Match.NOT_MATCHED)));
        }
        if (has(Match.NOT_MATCHED_BY_SOURCE)) {
            kinds.addAll(List.of(Exprs.isNull(inSource), choice(Match.NOT_MATCHED_BY_SOURCE)));
        }
        return caseOf(kinds, choice(Match.MATCHED));
    }

    private Expr choice(Match match) {
        List<Expr> pairs = branches.getOrDefault(match, List.of());
        int last = pairs.size() - 2;
        return last >= 0 && pairs.get(last).equals(Exprs.TRUE)
                ? caseOf(pairs.subList(0, last), pairs.getLast())
                : caseOf(pairs, NO_CLAUSE);
    }

    /** Each value is computed only for the rows of its clause. Where a clause has none, any will do. */
    private Expr byClause(Symbol taken, Function<Effect, @Nullable Expr> valueOf, Expr ifNone) {
        List<Expr> pairs = new ArrayList<>();
        Set<Expr> values = new HashSet<>();
        for (int i = 0; i < effects.size(); i++) {
            Expr value = valueOf.apply(effects.get(i));
            if (value != null) {
                pairs.addAll(List.of(Exprs.compare(Operators.EQUAL, taken, Exprs.bigint(i + 1L)), value));
                values.add(value);
            }
        }
        if (values.isEmpty()) {
            return ifNone;
        }
        Expr last = pairs.getLast();
        if (values.size() == 1 && last.children().isEmpty()) {
            return last;
        }
        return pairs.size() == 2 * effects.size()
                ? caseOf(pairs.subList(0, pairs.size() - 2), last)
                : caseOf(pairs, Exprs.nullOf(last.type()));
    }

    private static Expr caseOf(List<Expr> pairs, Expr otherwise) {
        return pairs.isEmpty()
                ? otherwise
                : new Expr.Form(
                        Expr.Form.Kind.CASE,
                        otherwise.type(),
                        Stream.concat(pairs.stream(), Stream.of(otherwise)).toList());
    }

    /** Tells the target's scan which rows no clause can take, where the join itself would have to keep them. */
    private Plan narrowed(Plan plan) {
        if (!(plan instanceof Plan.Join join)
                || !join.left().equals(change.target().plan())) {
            return plan;
        }
        List<Expr> matters = new ArrayList<>(onTarget(join.conditions()));
        if (!has(Match.NOT_MATCHED) && !has(Match.NOT_MATCHED_BY_SOURCE)) {
            matters.add(mayBeTaken(Match.MATCHED));
        }
        Expr condition = Exprs.and(matters);
        if (has(Match.NOT_MATCHED_BY_SOURCE)) {
            condition = either(List.of(condition, mayBeTaken(Match.NOT_MATCHED_BY_SOURCE)));
        }
        List<Expr> conditions = Exprs.conjuncts(condition).stream()
                .filter(term -> !term.equals(Exprs.TRUE))
                .toList();
        // Where the join drops rows of the target, the optimizer moves its own conditions down.
        return join.withInputs(List.of(
                Plans.filter(
                        join.left(),
                        join.kind().keepsLeft()
                                ? conditions
                                : conditions.stream()
                                        .filter(term -> !join.conditions().contains(term))
                                        .toList()),
                join.right()));
    }

    private Expr mayBeTaken(Match match) {
        List<Expr> pairs = branches.getOrDefault(match, List.of());
        List<Expr> terms = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            if (!pairs.get(i + 1).equals(NO_CLAUSE)) {
                terms.add(Exprs.and(onTarget(Exprs.conjuncts(pairs.get(i)))));
            }
        }
        return either(terms);
    }

    private static Expr either(List<Expr> terms) {
        return terms.contains(Exprs.TRUE)
                ? Exprs.TRUE
                : Exprs.or(terms.stream().distinct().toList());
    }

    /** Those that need only the target, and may be tested on any of its rows. */
    private List<Expr> onTarget(List<Expr> conditions) {
        return conditions.stream()
                .filter(term -> change.target().plan().outputs().containsAll(term.symbols())
                        && !term.canFail()
                        && term.isDeterministic())
                .toList();
    }
}
