package dev.sluice.ducklake.catalog;

import dev.sluice.error.SluiceException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the database that the path of an ATTACH names. A driver is loaded only once it is known to be the one. */
public final class CatalogAddress {
    private CatalogAddress() {}

    /** Takes what follows {@code ducklake:}. */
    public static Backend parse(String path, Optional<String> metadataSchema, Map<String, String> environment) {
        int colon = path.indexOf(':');
        String kind = colon < 0 ? "" : path.substring(0, colon).toLowerCase(Locale.ROOT);
        String rest = path.substring(colon + 1);
        if (kind.equals("postgres") || kind.equals("postgresql")) {
            return new PostgresBackend(
                    new PostgresAddress(rest.startsWith("//") ? kind + ":" + rest : rest, environment),
                    metadataSchema.orElse("public"));
        }
        if (kind.equals("duckdb")) {
            throw duckDbRefusal(rest);
        }
        if (!kind.equals("sqlite")
                && (kind.matches("[a-z0-9_]{2,20}") || path.matches("(?s).*\\b(host|dbname|password)\\s*=.*"))) {
            throw SluiceException.usage(
                    "A catalog must be in SQLite or PostgreSQL, as in 'ducklake:sqlite:lake.sqlite' or 'ducklake:postgres:dbname=lake'"
                            + (kind.matches("mysql|md|s3|https?") ? ". One in " + kind + " is not supported" : ""));
        }
        if (metadataSchema.isPresent() && !metadataSchema.get().equals("main")) {
            throw SluiceException.usage("METADATA_SCHEMA goes only with a PostgreSQL catalog");
        }
        return SqliteBackend.of(kind.equals("sqlite") ? rest : path);
    }

    /** A database that lasts only as long as its connection. */
    public static Backend scratch() {
        return SqliteBackend.inMemory();
    }

    static SluiceException duckDbRefusal(String path) {
        return SluiceException.usage(
                "The catalog " + path + " is a DuckDB file, which only DuckDB can open. To move it, run this in DuckDB:"
                        + " ATTACH '" + path.replace("'", "''")
                        + "' AS old (READ_ONLY); ATTACH 'lake.sqlite' AS moved (TYPE sqlite); COPY FROM DATABASE old TO moved;"
                        + " Then attach 'ducklake:sqlite:lake.sqlite' here. The data files stay where they are");
    }
}
