package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.bind.Catalog;
import dev.sluice.bind.DatabaseCalls;
import dev.sluice.bind.Databases;
import dev.sluice.bind.Lookups;
import dev.sluice.bind.Macros;
import dev.sluice.bind.NamedTypes;
import dev.sluice.bind.TableBinder;
import dev.sluice.bind.Variables;
import dev.sluice.bind.Views;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.exec.Measurements;
import dev.sluice.exec.QueryRunner;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.function.zone.SessionZone;
import dev.sluice.memory.MemoryPool;
import dev.sluice.plan.Plan;
import dev.sluice.spi.Connector;
import dev.sluice.spi.Resources;
import dev.sluice.spi.SecretCall;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableWrite;
import dev.sluice.sql.Alter;
import dev.sluice.sql.Expression;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.Statement;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs statements one after another, and keeps what they leave for the next: databases, a transaction and settings. */
public final class StatementRunner implements AutoCloseable {
    private static final List<String> BUILT_IN_EXTENSIONS = List.of(
            "httpfs",
            "parquet",
            "aws",
            "json",
            "icu",
            "ducklake",
            "sqlite",
            "sqlite_scanner",
            "postgres",
            "postgres_scanner");

    private static final ResultHandler NO_RESULTS = new ResultHandler() {
        @Override
        public void fields(List<Field> fields) {}

        @Override
        public void batch(Batch batch) {}
    };

    private final Connector connector;
    private final MemoryPool memory;
    private final SessionSettings settings;
    private final Views views = new Views();
    private final Databases databases;
    private final NamedTypes types = new NamedTypes();
    private final Macros macros = new Macros();
    private final Variables variables = new Variables();
    private final Transactions transactions;

    /** Whether a look-up may have missed rows that only a real run has. */
    private boolean missedRows;

    private @Nullable CopyEngine copyEngine;

    private volatile Measurements latest = new Measurements();

    public StatementRunner(Connector connector, MemoryPool memory, Settings settings) {
        this.connector = connector;
        this.memory = memory;
        this.settings = new SessionSettings(settings, memory);
        databases = new Databases(memory);
        transactions = new Transactions(databases, () -> List.of(macros.savepoint(), types.savepoint()));
    }

    public boolean inTransaction() {
        return transactions.isOpen();
    }

    /** Hears that a statement has failed, after which an open transaction can only be rolled back. */
    public void noteFailure() {
        transactions.noteFailure();
    }

    /** Does nothing outside a transaction. */
    public void rollBack() {
        transactions.end(true);
        databases.freeUnused();
    }

    public void restartClock() {
        settings.restartClock();
    }

    public void computeCopiesWith(CopyEngine engine) {
        copyEngine = engine;
    }

    public Settings settings() {
        return settings.current();
    }

    /** {@code parameters} go by their names in lower case. */
    public Outcome run(Statement statement, Map<String, String> parameters, ResultHandler results) {
        return withQueries(parameters, parts -> dispatch(statement, parts, results));
    }

    /**
     * Like {@link #run}, but only {@link Lookups} read rows, and the lines of each plan go to the consumer. Tables and
     * destinations stay empty, so once a look-up has depended on them, a statement that does not bind is only noted.
     */
    public Outcome dryRun(Statement statement, Map<String, String> parameters, Consumer<String> planLines) {
        return withQueries(parameters, parts -> {
            parts.queries.dryRun(planLines);
            try {
                return dispatch(statement, parts, NO_RESULTS);
            } catch (SluiceException e) {
                if (!missedRows || (e.kind() != ErrorKind.USAGE && e.kind() != ErrorKind.DATA)) {
                    throw e;
                }
                transactions.undoStatement();
                planLines.accept(
                        "Not checked, since it may depend on rows that a dry run does not compute: " + e.getMessage());
                return change(() -> {});
            }
        });
    }

    /** Changes the session as {@link #run} would, but plans nothing. Throws {@link NotKnownYet} if binding needs rows. */
    void bindOnly(Statement statement, Map<String, String> parameters) {
        withQueries(parameters, parts -> {
            parts.queries.runner().skipPlans();
            return dispatch(statement, parts, NO_RESULTS);
        });
    }

    public String destinationOf(Statement.Copy copy, Map<String, String> parameters) {
        return withQueries(parameters, parts -> parts.queries.destination(copy));
    }

    /** Of the statement that runs now. Any thread may ask. */
    public OptionalDouble progress() {
        return latest.progress();
    }

    /** What one statement is run with. */
    private record Parts(Catalog catalog, Binder binder, Queries queries, Map<String, String> parameters) {}

    private <T> T withQueries(Map<String, String> parameters, Function<Parts, T> work) {
        return transactions.statement(() -> withParts(parameters, settings().preserveOrder(), parts -> {
            latest = parts.queries.measurements();
            return work.apply(parts);
        }));
    }

    /** The {@link RowMover}. It is no part of any statement. */
    private void move(Table from, TableWrite into) {
        withParts(Map.of(), true, parts -> {
            Plan rows = parts.binder.tables().arranged(TableBinder.rows(from, into), into, new SqlPosition("", 0));
            return parts.queries.write("Move " + from.description(), rows, into);
        });
    }

    private <T> T withParts(Map<String, String> parameters, boolean preserveOrder, Function<Parts, T> work) {
        // Planning recurses, and the caller's stack may be too small for a statement that is within the limits.
        List<T> result = new ArrayList<>();
        new Workers(1)
                .runOnAll(() -> result.add(
                        SessionZone.in(settings().zone(), () -> withPartsHere(parameters, preserveOrder, work))));
        return result.getFirst();
    }

    private <T> T withPartsHere(Map<String, String> parameters, boolean preserveOrder, Function<Parts, T> work) {
        Resources resources = new Resources(memory, settings().threads());
        Value now = Value.ofWord(
                Type.TIMESTAMPTZ,
                ChronoUnit.MICROS.between(Instant.EPOCH, settings().startTime()));
        QueryRunner runner =
                new QueryRunner(resources, preserveOrder, settings().optimize());
        Lookups lookups = new RunningLookups(runner, settings().optimize(), () -> missedRows = true);
        Catalog catalog = new Catalog(
                connector,
                resources,
                databases,
                new DatabaseCalls(databases, resources, this::move, transactions::beforeChange),
                views,
                macros,
                types,
                variables,
                settings.functions(),
                lookups,
                settings.dialect(),
                now);
        try (Binder binder = new Binder(catalog, parameters)) {
            Queries queries = new Queries(catalog, binder, settings(), runner);
            queries.computeCopiesWith(copyEngine);
            return work.apply(new Parts(catalog, binder, queries, parameters));
        }
    }

    private Changes changes(Parts parts) {
        return new Changes(parts.catalog, parts.binder, parts.queries, transactions, parts.parameters);
    }

    private Attachments attachments(Parts parts) {
        return new Attachments(parts.catalog, parts.binder, transactions);
    }

    private Outcome dispatch(Statement statement, Parts parts, ResultHandler results) {
        transactions.checkTakes(statement);
        Binder binder = parts.binder;
        Queries queries = parts.queries;
        return switch (statement) {
            case Statement.Select select -> queries.select(select.query(), results);
            case Statement.Copy copy -> queries.copy(copy);
            case Statement.Explain explain -> {
                Explainer explainer = new Explainer(queries, changes(parts), memory);
                yield explain.analyze()
                        ? explainer.analyze(rows -> dispatch(explain.statement(), parts, rows), results)
                        : explainer.explain(explain.statement(), results);
            }
            case Statement.CreateTable _,
                    Statement.Insert _,
                    Statement.CopyFrom _,
                    RowChange _,
                    Alter _,
                    Statement.DropTable _,
                    Statement.CreateView _,
                    Statement.DropView _,
                    Statement.CreateSchema _,
                    Statement.DropSchema _ -> changes(parts).run(statement);
            case Statement.Assert check -> queries.check(check);

            case Statement.CreateMacro create -> change(() -> macros.create(create, types, databases));
            case Statement.CreateType create -> change(() -> types.create(create, binder));
            case Statement.DropType drop -> change(() -> types.drop(drop));
            case Statement.DropMacro drop -> change(() -> macros.drop(drop));
            case Statement.CreateSecret secret -> change(() -> createSecret(secret, binder));
            case Statement.Setting setting
            when setting.name().equals("schema") || setting.name().equals("search_path") ->
                change(() -> attachments(parts).setSchema(setting));
            case Statement.Setting setting -> change(() -> settings.set(setting, binder));
            case Statement.Variable variable -> setVariable(variable, binder, queries);
            case Statement.Attach attach -> change(() -> attachments(parts).attach(attach));
            case Statement.Detach detach -> change(() -> attachments(parts).detach(detach));
            case Statement.Use use -> change(() -> databases.use(use.name()));
            case Statement.Checkpoint checkpoint ->
                queries.outcome(
                        attachments(parts).checkpoint(checkpoint.database())
                                ? Outcome.Kind.TABLE
                                : Outcome.Kind.SESSION,
                        0);
            case Statement.Transaction transaction -> change(() -> transactions.run(transaction.step()));
            case Statement.Upkeep _ -> change(() -> {});
            case Statement.Extension extension -> change(() -> checkBuiltIn(extension.name()));
        };
    }

    @Override
    public void close() {
        transactions.end(true);
        databases.close();
    }

    private static Outcome change(Runnable change) {
        change.run();
        return new Outcome(Outcome.Kind.SESSION, 0, List.of());
    }

    private Outcome setVariable(Statement.Variable variable, Binder binder, Queries queries) {
        Expression value = variable.value();
        if (value == null) {
            variables.reset(variable.name());
        } else {
            variables.set(variable.name(), binder.variable(value));
        }
        return queries.outcome(Outcome.Kind.SESSION, 0);
    }

    private void createSecret(Statement.CreateSecret secret, Binder binder) {
        Map<String, List<Value>> options;
        try {
            options = binder.options(secret.options());
        } catch (SluiceException e) {
            // Neither the message nor the cause is passed on, since they may quote a value.
            throw SluiceException.usage("An option of this secret has no valid value. Put text in single quotes")
                    .at(e.position());
        }
        connector.createSecret(new SecretCall(secret.name(), secret.orReplace(), secret.ifNotExists(), options));
    }

    private static void checkBuiltIn(String extension) {
        if (!BUILT_IN_EXTENSIONS.contains(extension)) {
            throw SluiceException.usage("The extension " + extension + " is not supported. These are built in: "
                    + String.join(", ", BUILT_IN_EXTENSIONS));
        }
    }
}
