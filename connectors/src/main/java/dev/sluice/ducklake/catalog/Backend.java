package dev.sluice.ducklake.catalog;

import dev.sluice.type.Type;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** What differs between the databases that can hold a catalog. */
public interface Backend {
    /** As an ATTACH path spells it. */
    String kind();

    /** How messages name it. It holds no password. */
    String description();

    /** Whether connecting would have to make the database itself. */
    boolean isMissing();

    /** Where the files go if ATTACH does not say. */
    Optional<String> defaultDataPath();

    /** The lake's name if ATTACH gives none. */
    String defaultName();

    Connection connect() throws SQLException;

    /** A reader sees one state throughout. A writer keeps other writers of ours out until it ends. */
    void begin(Sql sql, boolean writes);

    void end(Connection connection, boolean commit) throws SQLException;

    /** Called within a write, before a new catalog's tables are made. */
    void prepareNamespace(Sql sql);

    boolean hasTable(Sql sql, String name);

    /** Whether the same transaction may succeed if it is begun again. */
    boolean isTransient(SQLException failure);

    /** The declared type of a column that holds inlined values of this type. */
    String columnType(Type type);

    /** The declared type of the format's own times. */
    String timeType();

    /** Whether one call can take several statements, which saves round trips. */
    boolean joinsStatements();

    /** Whether inlined strings are stored as bytes. */
    boolean keepsTextAsBytes();

    /** An expression's text in the order of its UTF-8 bytes. */
    String inByteOrder(String text);

    /** The whole part of a number that is stored as text. Beyond 64 bits it may be the nearest that has 64. */
    String wholePart(String text);
}
