package dev.sluice.job;

import dev.sluice.sql.Script;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import java.util.List;

/**
 * What a job's text tells of how its runs can get in each other's way.
 *
 * @param touchesOnlyFiles whether all that it reads is in its log of reads, and all that it writes is a COPY's
 * @param makesSecrets whether it changes its stores, which runs can then not share
 * @param firstWork the place of the first statement that could read rows
 */
record JobTraits(boolean touchesOnlyFiles, boolean makesSecrets, int firstWork) {

    static JobTraits of(Script script) {
        List<Statement> statements =
                script.statements().stream().map(ScriptStatement::tree).toList();
        return new JobTraits(
                statements.stream().noneMatch(JobTraits::reachesFurther),
                statements.stream().anyMatch(Statement.CreateSecret.class::isInstance),
                (int) statements.stream().takeWhile(JobTraits::onlyPrepares).count());
    }

    /** A database keeps its own state, and EXPLAIN ANALYZE can hide a COPY. */
    private static boolean reachesFurther(Statement statement) {
        return statement instanceof Statement.Attach || statement instanceof Statement.Explain;
    }

    /** A view is left out, since making one opens its files. */
    private static boolean onlyPrepares(Statement statement) {
        return statement instanceof Statement.CreateSecret
                || statement instanceof Statement.Setting
                || statement instanceof Statement.Extension
                || statement instanceof Statement.Variable
                || statement instanceof Statement.CreateMacro;
    }
}
