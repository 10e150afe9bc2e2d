package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.connector.DryRunConnector;
import dev.sluice.each.Each;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.Demand;
import dev.sluice.publish.Published;
import dev.sluice.report.Account;
import dev.sluice.report.LoggedRows;
import dev.sluice.sql.Names;
import dev.sluice.sql.Script;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import dev.sluice.store.Stores;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A script with its parameters, which runs as one transaction. {@link Statements} runs one statement by statement. */
public final class Job {

    private static final int RUN_KEY_BYTES = 10;

    private final String sql;
    private final Script script;
    private final Map<String, String> parameters;
    private final @Nullable Each each;
    private final @Nullable OtherEngine engine;

    public Job(String sql, Map<String, String> parameters) {
        if (suggestsS3(sql) || parameters.values().stream().anyMatch(Job::suggestsS3)) {
            // The SDK logs too, and SLF4J prints a warning if it is used while another thread sets it up.
            LoggerFactory.getILoggerFactory();
            Thread.ofPlatform().daemon().start(Stores::warmUp);
        }
        this.sql = sql;
        this.script = Session.parse(sql);
        this.parameters = parameters;
        each = null;
        engine = null;
    }

    /** A lake whose catalog is in PostgreSQL seldom has local files. */
    private static boolean suggestsS3(String text) {
        return text.contains("s3://") || text.contains("ducklake:postgres");
    }

    private Job(Job text, Map<String, String> parameters, @Nullable Each each, @Nullable OtherEngine engine) {
        sql = text.sql;
        script = text.script;
        this.parameters = parameters;
        this.each = each;
        this.engine = engine;
    }

    /** With its COPYs computed by another engine. */
    public Job on(OtherEngine other) {
        return new Job(this, parameters, each, other);
    }

    boolean hasOtherEngine() {
        return engine != null;
    }

    /** The job as a backfill. */
    public Job forEach(Each values) {
        String name = values.name();
        if (parameters.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
            throw SluiceException.usage(
                    "Both --each and --param give the parameter " + name + ". Leave one of them out");
        }
        return new Job(this, parameters, values, engine);
    }

    Optional<Each> each() {
        return Optional.ofNullable(each);
    }

    /** A single run with this value, which outranks a default. */
    Job with(String name, String value) {
        Map<String, String> all = new LinkedHashMap<>(parameters);
        all.remove(Names.key(name));
        all.put(name, value);
        return new Job(this, all, null, engine);
    }

    public Script script() {
        return script;
    }

    public Map<String, String> parameters() {
        return parameters;
    }

    public void checkParameters() {
        script.checkParameters(parameters.keySet());
    }

    /** With values for those parameters that have none yet. Their names are in lower case. */
    public Job withDefaults(Map<String, String> defaults) {
        Map<String, String> all = new LinkedHashMap<>(defaults);
        parameters.keySet().forEach(name -> all.remove(Names.key(name)));
        all.putAll(parameters);
        Job job = new Job(sql, all);
        return new Job(job, all, each, engine);
    }

    /** What a head remembers of a run: a digest of its id, the job's text and the parameters. */
    public String runKey(String runId) {
        if (runId.isBlank()) {
            throw SluiceException.usage("--run-id cannot be empty. Give a name that only this run's retries share");
        }
        List<String> parts = new ArrayList<>(List.of(runId, sql));
        Map<String, String> sorted = new TreeMap<>();
        parameters.forEach((name, value) -> sorted.put(name.toLowerCase(Locale.ROOT), value));
        sorted.forEach((name, value) -> parts.addAll(List.of(name, value)));
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            parts.forEach(part -> digest.update((part.length() + ":" + part).getBytes(StandardCharsets.UTF_8)));
            return HexFormat.of().formatHex(digest.digest(), 0, RUN_KEY_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Promotes nothing unless every statement succeeds. The account is filled in either way. */
    public void run(Workspace workspace, Account account) {
        begin(workspace);
        run(workspace, account, Turn.ALONE);
        JobLog.sizing(account.sizing());
    }

    void run(Workspace workspace, Account account, Turn turn) {
        String label = turn.label();
        Optional<Advice.Partitions> partitions = Optional.empty();
        workspace.connector.lakes().expectJob();
        Session session = workspace.newSession(workspace.connector);
        try (session;
                Progress progress = new Progress(session, workspace.memory, true, label)) {
            try (var _ = attach(session, account)) {
                if (!runStatements(session, progress, workspace, account, turn)) {
                    return;
                }
            } finally {
                partitions = workspace.partitions(script.statements());
            }
            turn.awaitCommit();
            workspace.commit(output -> {
                account.add(output);
                JobLog.published(label, output);
            });
            workspace.connector.lakes().finishUpkeep(!account.outputs().isEmpty());
        } catch (OutOfMemoryError e) {
            workspace.memory.demand().ranOutOf(Demand.Shortage.MEMORY);
            throw e;
        } finally {
            account.setMemory(workspace.memory, workspace.sizing(partitions, 0));
        }
    }

    /** False if the turn has ended the job early. */
    private boolean runStatements(Session session, Progress progress, Workspace workspace, Account account, Turn turn) {
        Set<String> expected = new HashSet<>();
        expectDestinations(session, expected, workspace);
        int lookaheadTurn = Lookahead.turnIn(script.statements());
        for (int i = 0; i < script.statements().size(); i++) {
            ScriptStatement statement = script.statements().get(i);
            if (!turn.proceeds(i, session, expected)) {
                return false;
            }
            if (i == lookaheadTurn) {
                Lookahead.check(this, i, session, workspace);
                if (engine != null) {
                    engine.checkAhead(this, i, workspace.limits);
                }
            }
            Account.Step step = account.step(
                    statement, () -> progress.execute(statement, parameters, new LoggedRows(turn.label())));
            JobLog.statement(turn.label(), step);
            if (statement.tree() instanceof Statement.Variable || statement.tree() instanceof Statement.CreateMacro) {
                expectDestinations(session, expected, workspace);
            }
        }
        return true;
    }

    /** Binds and plans every statement, and tells what it would read and could replace. */
    public void dryRun(Workspace workspace, Account account, Consumer<String> out) {
        begin(workspace);
        dryRun(workspace, account, out, true);
    }

    void dryRun(Workspace workspace, Account account, Consumer<String> out, boolean showsPlans) {
        List<Published> previews = new ArrayList<>();
        Set<String> inLakes = new HashSet<>();
        try (Session session = workspace.newSession(new DryRunConnector(workspace.connector, previews::add));
                var _ = attach(session, account)) {
            for (ScriptStatement statement : script.statements()) {
                Workspace.checkNotStopped();
                List<String> plan = new ArrayList<>();
                Account.Step step = account.step(statement, () -> session.dryRun(statement, parameters, plan::add));
                JobLog.planned(step, plan, showsPlans, previews, out);
                previews.stream()
                        .filter(output -> output.inLake() == null || inLakes.add(output.destination()))
                        .forEach(account::add);
                previews.clear();
            }
        }
    }

    private EngineModule.@Nullable Engine attach(Session session, Account account) {
        if (engine == null) {
            return null;
        }
        EngineModule.Engine attached = engine.serve(session, script);
        account.setEngine(attached::facts);
        return attached;
    }

    private void begin(Workspace workspace) {
        check();
        LoggerFactory.getLogger(Job.class).info("Using {}", workspace.limits.description());
    }

    /** Finds the mistakes that show in the text alone. */
    void check() {
        script.checkSyntax();
        script.checkTransactionEnds();
        checkParameters();
        if (script.statements().isEmpty()) {
            throw SluiceException.usage("The job has no statement");
        }
    }

    /** Those that can be worked out by now, which a variable or a macro may change. */
    private void expectDestinations(Session session, Set<String> expected, Workspace workspace) {
        for (ScriptStatement statement : script.statements()) {
            session.destinationOf(statement, parameters).filter(expected::add).ifPresent(workspace.connector::expect);
        }
    }
}
