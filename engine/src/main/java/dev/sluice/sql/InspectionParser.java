package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses DESCRIBE, SHOW and SUMMARIZE. */
final class InspectionParser {
    private InspectionParser() {}

    /** Null unless one comes next. */
    static @Nullable Relation parse(Tokens tokens, QueryParser queries) {
        SqlPosition at = tokens.position();
        boolean summarize = tokens.accept("summarize");
        if (!summarize && !tokens.acceptAny("describe", "desc", "show")) {
            return null;
        }
        if (!summarize
                && ((tokens.endsList() && !tokens.is("from"))
                        || tokens.accept("all", "tables")
                        || tokens.accept("all"))) {
            return new Relation.Inspection(Relation.Inspection.Kind.ALL_TABLES, null, List.of(), at);
        }
        if (!summarize && tokens.accept("tables")) {
            List<String> within =
                    tokens.accept("from") ? queries.relations().named().parts() : List.of();
            return new Relation.Inspection(Relation.Inspection.Kind.TABLES, null, within, at);
        }
        if (!summarize && tokens.accept("databases")) {
            return new Relation.Inspection(Relation.Inspection.Kind.DATABASES, null, List.of(), at);
        }
        if (!summarize && tokens.accept("schemas")) {
            return new Relation.Inspection(Relation.Inspection.Kind.SCHEMAS, null, List.of(), at);
        }
        Query query = tokens.is("(") || tokens.startsQuery(0)
                ? queries.query()
                : Query.allOf(queries.relations().named());
        return new Relation.Inspection(
                summarize ? Relation.Inspection.Kind.SUMMARIZE : Relation.Inspection.Kind.DESCRIBE,
                query,
                List.of(),
                at);
    }
}
