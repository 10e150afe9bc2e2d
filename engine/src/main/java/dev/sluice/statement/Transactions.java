package dev.sluice.statement;

import dev.sluice.bind.Databases;
import dev.sluice.error.SluiceException;
import dev.sluice.spi.Database;
import dev.sluice.sql.Statement;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What takes back a failed statement, and all since a BEGIN. It commits nothing: that is for the owner of the connector. */
final class Transactions {
    private final Databases databases;
    private final Supplier<List<Runnable>> sessionSavepoint;
    private final IdentityHashMap<Database, Runnable> beforeStatement = new IdentityHashMap<>();
    private final IdentityHashMap<Database, Runnable> atBegin = new IdentityHashMap<>();
    private @Nullable List<Runnable> sessionAtBegin;
    private boolean failed;

    /** {@code sessionSavepoint} is for what a ROLLBACK takes back beside the databases. */
    Transactions(Databases databases, Supplier<List<Runnable>> sessionSavepoint) {
        this.databases = databases;
        this.sessionSavepoint = sessionSavepoint;
    }

    boolean isOpen() {
        return sessionAtBegin != null;
    }

    /** Does a statement's work, and leaves nothing of it if it fails. */
    <T> T statement(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            undoStatement();
            throw e;
        } finally {
            beforeStatement.clear();
            databases.freeUnused();
        }
    }

    void beforeChange(Database database) {
        beforeStatement.computeIfAbsent(database, Database::savepoint);
    }

    void undoStatement() {
        beforeStatement.values().forEach(Runnable::run);
        beforeStatement.clear();
    }

    void noteFailure() {
        failed = isOpen();
    }

    void checkTakes(Statement statement) {
        if (failed
                && !(statement instanceof Statement.Transaction it && it.step() != Statement.Transaction.Step.BEGIN)) {
            throw SluiceException.usage(
                    "An earlier statement of this transaction has failed. Only ROLLBACK can follow");
        }
    }

    void run(Statement.Transaction.Step step) {
        if (step == Statement.Transaction.Step.BEGIN) {
            if (isOpen()) {
                throw SluiceException.usage("A transaction is open already, and they do not nest");
            }
            sessionAtBegin = sessionSavepoint.get();
            databases.all().forEach(this::join);
        } else if (!isOpen()) {
            throw SluiceException.usage("There is no transaction for this " + step + ". One starts with BEGIN");
        } else if (failed && step == Statement.Transaction.Step.COMMIT) {
            end(true);
            throw SluiceException.usage(
                    "The transaction was rolled back and not committed, since one of its statements failed");
        } else {
            end(step == Statement.Transaction.Step.ROLLBACK);
        }
    }

    /** Makes a database part of the transaction, if one is open. */
    void join(Database database) {
        if (isOpen()) {
            atBegin.put(database, database.savepoint());
            database.setInTransaction(true);
        }
    }

    void end(boolean rollsBack) {
        if (rollsBack && sessionAtBegin != null) {
            sessionAtBegin.forEach(Runnable::run);
            atBegin.values().forEach(Runnable::run);
        }
        atBegin.keySet().forEach(database -> database.setInTransaction(false));
        atBegin.clear();
        sessionAtBegin = null;
        failed = false;
    }
}
