package dev.sluice.statement;

import dev.sluice.spi.ScanReport;
import java.util.List;

/** What a statement did. {@code rows} counts those that a query gave, a COPY wrote, or a statement added to, changed in or removed from a table. */
public record Outcome(Kind kind, long rows, List<ScanReport> scans) {
    /** The statements, as far as a caller treats them differently. */
    public enum Kind {
        /** Gave rows to the handler. */
        QUERY,
        /** Gave a plan to the handler, one line a row. EXPLAIN ANALYZE of a statement that writes has that one's kind. */
        EXPLAIN,
        /** Wrote rows to a target, which the caller may now have the connector promote. */
        COPY,
        /** Created, changed or dropped a table, or changed anything in an attached database. */
        TABLE,
        /** Held. */
        ASSERT,
        /** Changed only the session: a view, a macro, a variable, a secret, a setting, an extension, its databases or its transaction. */
        SESSION
    }
}
