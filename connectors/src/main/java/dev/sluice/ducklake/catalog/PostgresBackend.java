package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.type.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/** A catalog in a schema of a PostgreSQL database. */
final class PostgresBackend implements Backend {
    /** Any number would do. Writers that do not take this lock are caught by the snapshots' primary key. */
    private static final int LOCK_CLASS = 0x736c6b65;

    /**
     * Lost connections, lost races, full or restarting servers, a lock that was held too long, and a table of inlined rows
     * that was dropped under a reader.
     */
    private static final List<String> TRANSIENT_STATES =
            List.of("08003", "08006", "08007", "23505", "40", "53300", "55P03", "57P", "25P03");

    private final PostgresAddress address;
    private final String schema;

    PostgresBackend(PostgresAddress address, String schema) {
        this.address = address;
        this.schema = schema;
    }

    @Override
    public String kind() {
        return "postgres";
    }

    @Override
    public String description() {
        return address.description() + (schema.equals("public") ? "" : ", schema " + schema);
    }

    @Override
    public boolean isMissing() {
        return false;
    }

    @Override
    public Optional<String> defaultDataPath() {
        return Optional.empty();
    }

    @Override
    public String defaultName() {
        return address.database();
    }

    @Override
    public Connection connect() throws SQLException {
        Properties properties = address.properties();
        // Times and UUIDs then go both ways as text, as they do with SQLite.
        properties.setProperty("stringtype", "unspecified");
        properties.setProperty("binaryTransfer", "false");
        properties.setProperty("reWriteBatchedInserts", "true");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("socketTimeout", "600");
        Connection connection = Drivers.connect("org.postgresql.Driver", address.url(), properties);
        // The format has no indexes, and a nested loop that stale statistics suggest would take quadratic time. A
        // writer
        // that freezes while it holds the lock is cut off.
        try (PreparedStatement settings = connection.prepareStatement("""
                SELECT set_config('search_path', ?, false), set_config('enable_nestloop', 'off', false), set_config('jit', 'off', false),
                    set_config('lock_timeout', '2s', false), set_config('idle_in_transaction_session_timeout', '30s', false),
                    set_config('IntervalStyle', 'postgres', false), set_config('default_transaction_isolation', 'repeatable read', false)""")) {
            settings.setString(1, QuotedNames.quote(schema));
            settings.execute();
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public void begin(Sql sql, boolean writes) {
        if (writes) {
            // It must see what the writers before it have committed while it waited.
            sql.update("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(" + LOCK_CLASS
                    + ", " + schema.hashCode() + ")");
        }
    }

    @Override
    public void end(Connection connection, boolean commit) throws SQLException {
        if (commit) {
            connection.commit();
        } else {
            connection.rollback();
        }
    }

    /** Even IF NOT EXISTS would need the right to create schemas. */
    @Override
    public void prepareNamespace(Sql sql) {
        if (sql.number("SELECT count(*) FROM pg_namespace WHERE nspname = ?", schema) == 0) {
            sql.update("CREATE SCHEMA " + QuotedNames.quote(schema));
        }
    }

    /** Unlike a look-up by name, this sees the tables that the transaction's snapshot does. */
    @Override
    public boolean hasTable(Sql sql, String name) {
        return sql.number(
                        "SELECT count(*) FROM pg_class WHERE relname = ? AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = ?)",
                        name,
                        schema)
                > 0;
    }

    @Override
    public boolean isTransient(SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        return TRANSIENT_STATES.stream().anyMatch(state::startsWith)
                || (state.equals("42P01")
                        && Objects.toString(failure.getMessage(), "").contains(InlinedTables.PREFIX));
    }

    @Override
    public String columnType(Type type) {
        return switch (type.id()) {
            case BOOLEAN, DECIMAL, UUID, TIME, TIMETZ, INTERVAL -> type.toString();
            case TINYINT, SMALLINT -> "SMALLINT";
            case INTEGER, UTINYINT, USMALLINT, NULL -> "INTEGER";
            case BIGINT, UINTEGER -> "BIGINT";
            case FLOAT -> "REAL";
            case DOUBLE -> "DOUBLE PRECISION";
            case VARCHAR, JSON, BLOB -> "BYTEA";
            default -> "VARCHAR";
        };
    }

    @Override
    public String timeType() {
        return "TIMESTAMPTZ";
    }

    @Override
    public boolean joinsStatements() {
        return true;
    }

    @Override
    public boolean keepsTextAsBytes() {
        return true;
    }

    @Override
    public String inByteOrder(String text) {
        return text + " COLLATE \"C\"";
    }

    @Override
    public String wholePart(String text) {
        return "CASE WHEN " + text + " ~ '^-{0,1}[0-9]+([.][0-9]+){0,1}$' THEN trunc(CAST(" + text
                + " AS NUMERIC)) END";
    }
}
