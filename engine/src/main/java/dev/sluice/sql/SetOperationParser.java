package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.ArrayList;
import java.util.Locale;
import java.util.function.Supplier;

/** Parses UNION, EXCEPT and INTERSECT, which binds tighter than the other two. */
final class SetOperationParser {
    private final Tokens tokens;
    private final Supplier<Query.Select> operand;

    SetOperationParser(Tokens tokens, Supplier<Query.Select> operand) {
        this.tokens = tokens;
        this.operand = operand;
    }

    /** Reads any set operations that follow a query's first SELECT. */
    Query.Select after(Query.Select first, SqlPosition at) {
        return chain(intersections(first, at), at, false);
    }

    private Query.Select intersections(Query.Select first, SqlPosition at) {
        return chain(first, at, true);
    }

    private Query.Select chain(Query.Select first, SqlPosition start, boolean intersect) {
        Query.Select left = first;
        Relation.SetOperation open = null;
        while (intersect ? tokens.is("intersect") : (tokens.is("union") || tokens.is("except"))) {
            Relation.SetOperation next = operator();
            if (open == null || !continues(open, next)) {
                tokens.wrap();
                add(left, start, next);
                open = next;
                left = Query.Select.allOf(open);
            }
            SqlPosition at = tokens.position();
            add(tokens.nested(1, () -> intersect ? operand.get() : intersections(operand.get(), at)), at, open);
        }
        return left;
    }

    private Relation.SetOperation operator() {
        SqlPosition at = tokens.position();
        Relation.SetOperation.Kind kind =
                Relation.SetOperation.Kind.valueOf(tokens.next().key().toUpperCase(Locale.ROOT));
        boolean all = !tokens.accept("distinct") && tokens.accept("all");
        boolean byName = kind == Relation.SetOperation.Kind.UNION && tokens.accept("by", "name");
        return new Relation.SetOperation(kind, all, byName, new ArrayList<>(), at);
    }

    /** A run of the same UNION is one operation, however it is bracketed: it has no depth, and one type a column. */
    private static boolean continues(Relation.SetOperation one, Relation.SetOperation other) {
        return one.kind() == Relation.SetOperation.Kind.UNION
                && other.kind() == one.kind()
                && one.all() == other.all()
                && one.byName() == other.byName();
    }

    private static void add(Query.Select select, SqlPosition at, Relation.SetOperation to) {
        Query query = Query.of(select, at);
        while (query.isBare()
                && query.select().from() instanceof Relation.Derived derived
                && query.select().equals(Query.Select.allOf(derived))) {
            query = derived.query();
        }
        if (query.isBare() && query.select().from() instanceof Relation.SetOperation inner && continues(inner, to)) {
            to.operands().addAll(inner.operands());
        } else {
            to.operands().add(query);
        }
    }
}
