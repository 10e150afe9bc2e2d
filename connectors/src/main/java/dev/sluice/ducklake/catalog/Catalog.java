package dev.sluice.ducklake.catalog;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The connection to a lake's metadata. It runs one short transaction at a time, and begins it again after a passing failure. */
public final class Catalog implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(Long.getLong("sluice.catalog.patience.ms", 60_000));
    private static final long MAX_PAUSE_MILLIS = 500;

    private final Backend backend;
    private @Nullable Connection connection;
    private boolean hasConnected;

    public Catalog(Backend backend) {
        this.backend = backend;
    }

    public Backend backend() {
        return backend;
    }

    /** The work may be run several times. */
    public <T> T read(Function<Sql, T> work) {
        return run(false, work);
    }

    /** The work may be run several times, even after a try that did commit but whose reply was lost. */
    public <T> T write(Function<Sql, T> work) {
        return run(true, work);
    }

    private synchronized <T> T run(boolean writes, Function<Sql, T> work) {
        long start = System.nanoTime();
        for (long pause = 2; ; pause = Math.min(MAX_PAUSE_MILLIS, pause * 2)) {
            try {
                return attempt(writes, work);
            } catch (SQLException e) {
                boolean unreachable = "08001".equals(e.getSQLState());
                // A server that has answered before may only be restarting.
                boolean mayPass = backend.isTransient(e) || (unreachable && hasConnected);
                if (!mayPass || System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw failure(e, mayPass || unreachable);
                }
            }
            try {
                Thread.sleep(ThreadLocalRandom.current().nextLong(pause / 2, pause + 1));
            } catch (InterruptedException e) {
                throw SluiceException.stopped(e);
            }
        }
    }

    private <T> T attempt(boolean writes, Function<Sql, T> work) throws SQLException {
        if (connection == null) {
            connection = backend.connect();
            hasConnected = true;
        }
        Connection open = connection;
        boolean ended = false;
        try {
            Sql sql = new Sql(open, backend);
            backend.begin(sql, writes);
            T result = work.apply(sql);
            sql.flush();
            backend.end(open, true);
            ended = true;
            return result;
        } catch (Sql.Failure e) {
            throw e.reason;
        } finally {
            if (!ended) {
                rollBack(open);
            }
        }
    }

    private void rollBack(Connection open) {
        try {
            backend.end(open, false);
        } catch (SQLException e) {
            // Closing it ends whatever is left of the transaction.
            close();
        }
    }

    private SluiceException failure(SQLException cause, boolean mayPass) {
        String message = "The catalog in " + backend.description() + " failed: "
                + Objects.toString(cause.getMessage(), "")
                        .lines()
                        .findFirst()
                        .orElse("")
                        .replaceFirst("\\.$", "");
        return mayPass
                ? new SluiceException(
                        ErrorKind.TRY_AGAIN, message + ". Check the database, then run the job again", cause)
                : new SluiceException(
                        ErrorKind.USAGE,
                        message + ". Check that it is a DuckLake catalog, and your rights to it",
                        cause);
    }

    @Override
    public synchronized void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(Catalog.class).warn("The catalog was not closed cleanly: {}", e.getMessage());
        } finally {
            connection = null;
        }
    }
}
