package dev.sluice.testkit;

import dev.sluice.testkit.s3.MinioServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The places for one new lake, with its files on MinIO, and a way into its catalog that does not go through Sluice. */
public final class TestLake {
    /** Where the catalog is. */
    public enum Kind {
        SQLITE,
        POSTGRES
    }

    public final MinioServer minio = MinioServer.shared();
    public final String bucket = minio.newBucket();
    private final Kind kind;
    private final String database;

    public TestLake(Kind kind, Path folder) {
        this.kind = kind;
        database = kind == Kind.SQLITE
                ? folder.resolve(bucket + ".sqlite").toString()
                : PostgresServer.shared().newDatabase();
    }

    public String path() {
        return kind == Kind.SQLITE
                ? "ducklake:sqlite:" + database
                : "ducklake:postgres:" + PostgresServer.shared().address(database);
    }

    public String dataPath() {
        return "s3://" + bucket + "/lake/";
    }

    /** The statement that attaches it as {@code lake}, with these further options. */
    public String attach(String... options) {
        return Stream.concat(Stream.of("DATA_PATH '" + dataPath() + "'"), Stream.of(options))
                .collect(Collectors.joining(", ", "ATTACH " + DuckDb.literal(path()) + " AS lake (", ");\n"));
    }

    /** The keys of all that lies under its data path. */
    public List<String> files() {
        return minio.keys(bucket, "lake/");
    }

    public Connection connect() throws SQLException {
        return kind == Kind.SQLITE
                ? DriverManager.getConnection("jdbc:sqlite:" + database)
                : PostgresServer.shared().connect(database);
    }

    /** Runs a statement in the catalog. Each row has its cells as text, by column, and booleans as 0 and 1. */
    public List<Map<String, @Nullable String>> catalog(String sql) {
        List<Map<String, @Nullable String>> rows = new ArrayList<>();
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
                    result != null && result.next(); ) {
                rows.add(new LinkedHashMap<>());
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    rows.getLast()
                            .put(
                                    result.getMetaData().getColumnLabel(column),
                                    result.getObject(column) instanceof Boolean flag
                                            ? (flag ? "1" : "0")
                                            : result.getString(column));
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
        return rows;
    }

    /** Likewise with each row as one line. */
    public List<String> lines(String sql) {
        return catalog(sql).stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(Collectors.joining("|")))
                .toList();
    }
}
