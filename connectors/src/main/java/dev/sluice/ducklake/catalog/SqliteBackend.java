package dev.sluice.ducklake.catalog;

import dev.sluice.dataset.Locations;
import dev.sluice.error.SluiceException;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Properties;

/** A catalog in a SQLite file. */
final class SqliteBackend implements Backend {
    /** The driver's own wait cannot be interrupted, so it is short and repeated. */
    private static final int BUSY_WAIT_MILLIS = 250;

    private static final int BUSY = 5;
    private static final int LOCKED = 6;
    private static final int NOT_A_DATABASE = 26;
    private static final String IN_MEMORY = ":memory:";
    private static final String DUCKDB_MAGIC = "DUCK";
    private static final int DUCKDB_MAGIC_OFFSET = 8;

    private final String path;

    private SqliteBackend(String path) {
        this.path = path;
    }

    /** For a lake that a dry run would have to create. */
    static SqliteBackend inMemory() {
        return new SqliteBackend(IN_MEMORY);
    }

    static SqliteBackend of(String written) {
        if (written.isBlank()
                || written.equals(IN_MEMORY)
                || written.contains("://")
                || Files.isDirectory(Path.of(Locations.canonical(written)))) {
            throw SluiceException.usage(
                    "A SQLite catalog must be a local file, as in 'ducklake:sqlite:lake.sqlite'. To share one between machines, use PostgreSQL");
        }
        SqliteBackend backend = new SqliteBackend(Locations.canonical(written));
        if (!backend.isMissing() && backend.isDuckDbFile()) {
            throw CatalogAddress.duckDbRefusal(backend.path);
        }
        return backend;
    }

    private boolean isDuckDbFile() {
        // Closing a file drops the locks that this process has on it, so it is opened only if SQLite has no use for it.
        try (Connection connection = connect();
                Statement probe = connection.createStatement()) {
            probe.execute("PRAGMA schema_version");
            return false;
        } catch (SQLException e) {
            return e.getErrorCode() == NOT_A_DATABASE && startsLikeDuckDb();
        }
    }

    private boolean startsLikeDuckDb() {
        try (InputStream file = Files.newInputStream(Path.of(path))) {
            return new String(file.readNBytes(DUCKDB_MAGIC_OFFSET + DUCKDB_MAGIC.length()), StandardCharsets.ISO_8859_1)
                    .endsWith(DUCKDB_MAGIC);
        } catch (IOException e) {
            throw SluiceException.usage("Cannot read the catalog " + path + ": " + e.getMessage());
        }
    }

    @Override
    public String kind() {
        return "sqlite";
    }

    @Override
    public String description() {
        return path;
    }

    @Override
    public boolean isMissing() {
        return !Files.exists(Path.of(path));
    }

    @Override
    public Optional<String> defaultDataPath() {
        return Optional.of(path + ".files/");
    }

    @Override
    public String defaultName() {
        return Locations.name(path).replaceFirst("(?<=.)\\..*", "");
    }

    @Override
    public Connection connect() throws SQLException {
        try {
            if (!path.equals(IN_MEMORY)) {
                Files.createDirectories(Path.of(Locations.parent(path)));
            }
        } catch (IOException e) {
            throw new SQLException("its folder cannot be made: " + e, e);
        }
        Properties properties = new Properties();
        properties.setProperty("busy_timeout", Integer.toString(BUSY_WAIT_MILLIS));
        properties.setProperty("jdbc.get_generated_keys", "false");
        // As a URI, since the driver takes whatever follows a question mark for settings.
        return Drivers.connect(
                "org.sqlite.JDBC",
                "jdbc:sqlite:" + (path.equals(IN_MEMORY) ? path : Path.of(path).toUri()),
                properties);
    }

    @Override
    public void begin(Sql sql, boolean writes) {
        sql.update(writes ? "BEGIN IMMEDIATE" : "BEGIN");
    }

    @Override
    public void end(Connection connection, boolean commit) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(commit ? "COMMIT" : "ROLLBACK");
        }
    }

    @Override
    public void prepareNamespace(Sql sql) {}

    @Override
    public boolean hasTable(Sql sql, String name) {
        return sql.number("SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = ?", name) > 0;
    }

    @Override
    public boolean isTransient(SQLException failure) {
        return failure.getErrorCode() == BUSY || failure.getErrorCode() == LOCKED;
    }

    /** DuckDB takes a column's type from its declared name, and refuses values of another storage class. */
    @Override
    public String columnType(Type type) {
        return type.id() == TypeId.BLOB
                ? "BLOB"
                : InlinedCells.isStoredAsInteger(type) || type.id() == TypeId.BOOLEAN ? "BIGINT" : "VARCHAR";
    }

    @Override
    public String timeType() {
        return "VARCHAR";
    }

    @Override
    public boolean joinsStatements() {
        return false;
    }

    @Override
    public boolean keepsTextAsBytes() {
        return false;
    }

    @Override
    public String inByteOrder(String text) {
        return text;
    }

    @Override
    public String wholePart(String text) {
        return "CAST(" + text + " AS INTEGER)";
    }
}
