package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.connector.DryRunConnector;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.sql.Script;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import dev.sluice.statement.CopyEngine;
import dev.sluice.statement.Outcome;
import dev.sluice.store.Stores;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;

/** The engine that {@code --engine} names, if that is not our own. */
public record OtherEngine(EngineModule module, EngineModule.Launch launch) {
    public static OtherEngine find(String name, EngineModule.Launch launch) {
        for (EngineModule module : ServiceLoader.load(EngineModule.class)) {
            if (module.name().equals(name)) {
                checkVersion(module);
                return new OtherEngine(module, launch);
            }
        }
        throw SluiceException.usage("--engine " + name + " needs the module sluice-" + name
                + ".jar, which is not part of the distribution. Build it with bin/dist --" + name
                + " in a checkout of this version, and put it in the installation's folder app/modules. See docs/"
                + name + ".md");
    }

    /** A module calls classes that are no API. */
    private static void checkVersion(EngineModule module) {
        String ours = OtherEngine.class.getPackage().getImplementationVersion();
        String its = module.getClass().getPackage().getImplementationVersion();
        if (ours != null && its != null && !ours.equals(its)) {
            throw SluiceException.usage("The module sluice-" + module.name() + ".jar is of version " + its
                    + ", but Sluice is " + ours + ". Build it again from this version");
        }
    }

    /** Has it compute the session's COPYs. */
    EngineModule.Engine serve(Session session, Script script) {
        EngineModule.Engine engine = module.open(launch, copiesIn(script));
        session.computeCopiesWith(engine);
        return engine;
    }

    private int copiesIn(Script script) {
        int copies = 0;
        for (ScriptStatement statement : script.statements()) {
            if (statement.tree() instanceof Statement.Explain explain
                    && explain.analyze()
                    && explain.statement() instanceof Statement.Copy) {
                throw SluiceException.unsupported("EXPLAIN ANALYZE of a COPY with --engine " + module.name())
                        .at(statement.position());
            }
            copies += statement.tree() instanceof Statement.Copy ? 1 : 0;
        }
        return copies;
    }

    /**
     * Throws what the engine refuses in the COPYs after the statement that is next. It is a dry run with stores of its own, since secrets are
     * made only once. Other mistakes are left to their turn.
     */
    void checkAhead(Job job, int next, Limits limits) {
        List<ScriptStatement> statements = job.script().statements();
        if (statements.stream().skip(next + 1L).noneMatch(each -> each.tree() instanceof Statement.Copy)) {
            return;
        }
        Set<SluiceException> refusals = new HashSet<>();
        try (Stores stores = new Stores(launch.environment());
                Workspace workspace = new Workspace(limits, stores, PublishSettings.DEFAULT);
                Session session = workspace.newSession(new DryRunConnector(workspace.connector, _ -> {}));
                EngineModule.Engine engine = module.open(launch, 0)) {
            session.computeCopiesWith(copy -> noteRefusal(engine, copy, refusals));
            for (ScriptStatement statement : statements) {
                Workspace.checkNotStopped();
                try {
                    session.dryRun(statement, job.parameters(), _ -> {});
                } catch (SluiceException e) {
                    if (e.kind() == ErrorKind.STOPPED || refusals.contains(e)) {
                        throw e;
                    }
                }
            }
        }
    }

    private static Outcome noteRefusal(CopyEngine engine, CopyEngine.Copy copy, Set<SluiceException> refusals) {
        try {
            return engine.run(copy);
        } catch (SluiceException e) {
            if (e.kind() == ErrorKind.USAGE) {
                refusals.add(e);
            }
            throw e;
        }
    }
}
