package dev.sluice.spi;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An attached database, as its current transaction sees it. That begins at its first use, and whoever owns the connector
 * commits it. Names match in any letter case. The engine has checked that what it drops or alters exists, that what it
 * creates does not, and that a schema which it drops is empty.
 */
public interface Database {
    /** What a view's text says in place of its own database's name, which differs from one ATTACH to the next. */
    String OWN_NAME = "{DUCKLAKE_CATALOG}";

    /** The only column, without rows, of a procedure that has nothing to tell. Its statement shows nothing. */
    TableColumn NO_RESULT = new TableColumn("Success", Type.BOOLEAN, false, null);

    /** The name of the ATTACH or, if that gave none, one taken from its path. */
    String name();

    List<String> schemas();

    List<ObjectName> tables();

    List<ObjectName> views();

    /** {@code at} is a BIGINT for a version, a TIMESTAMPTZ for a time, or null for the present. */
    Optional<StoredTable> table(ObjectName name, @Nullable Value at, Resources resources);

    /** {@code at} is as for {@link #table}. */
    Optional<StoredView> view(ObjectName name, @Nullable Value at);

    /**
     * Asked once before each statement that changes a schema, a table or a view, ahead of binding it. It throws if the
     * database is read-only.
     *
     * @return false if the statement is to be passed over, since an earlier try of the job has committed it
     */
    boolean takesChange();

    void createSchema(String name);

    void dropSchema(String name);

    void createTable(ObjectName name, List<ColumnSpec> columns);

    void dropTable(ObjectName name);

    void alterTable(ObjectName name, Alteration alteration);

    void createView(ObjectName name, StoredView view);

    void dropView(ObjectName name);

    /**
     * Calls one of its functions or procedures, in FROM or by CALL; empty if it has no such one. The call has the short name
     * and lacks the database: {@code snapshots()} for both {@code lake.snapshots()} and {@code ducklake_snapshots('lake')}.
     * CHECKPOINT is the procedure {@code checkpoint}.
     *
     * @param schema where to look for a table that the arguments name without one
     */
    Optional<Table> call(TableCall call, String schema, Resources resources, RowMover mover);

    /** Whether {@link #call} of this name does more than give rows. The engine then takes it only as a whole statement. */
    default boolean isProcedure(String function) {
        return false;
    }

    /** A CHECKPOINT that names no database passes over one that is. */
    default boolean isReadOnly() {
        return false;
    }

    /** Notes the changes so far. Running the result takes back all later ones. */
    Runnable savepoint();

    /** Tells of a BEGIN, with true, and of its COMMIT or ROLLBACK. */
    void setInTransaction(boolean inTransaction);

    /** Its changes are still committed with the rest. */
    void detach();
}
