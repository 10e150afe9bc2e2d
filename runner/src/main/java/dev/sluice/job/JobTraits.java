package dev.sluice.job;

import dev.sluice.sql.Script;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import java.util.List;
import java.util.Set;

/**
 * What a job's text tells of how its runs can get in each other's way.
 *
 * @param touchesOnlyFiles whether all that it reads is in its log of reads, and all that it writes is a COPY's
 * @param makesSecrets whether it changes its stores, which runs can then not share
 * @param firstWork the place of the first statement that could read rows
 */
record JobTraits(boolean touchesOnlyFiles, boolean makesSecrets, int firstWork) {
    /** A kind that is not listed could reach a catalog, or write without being a COPY. */
    private static final Set<Class<?>> CONFINED = Set.of(
            Statement.Select.class,
            Statement.Copy.class,
            Statement.CopyFrom.class,
            Statement.Assert.class,
            Statement.Insert.class,
            Statement.CreateView.class,
            Statement.DropView.class,
            Statement.CreateTable.class,
            Statement.DropTable.class,
            Statement.DropMacro.class,
            Statement.CreateType.class,
            Statement.DropType.class,
            Statement.CreateSchema.class,
            Statement.DropSchema.class,
            Statement.Upkeep.class);

    static JobTraits of(Script script) {
        List<Statement> statements =
                script.statements().stream().map(ScriptStatement::tree).toList();
        return new JobTraits(
                statements.stream().noneMatch(JobTraits::reachesFurther),
                statements.stream().anyMatch(Statement.CreateSecret.class::isInstance),
                (int) statements.stream().takeWhile(JobTraits::onlyPrepares).count());
    }

    private static boolean reachesFurther(Statement statement) {
        return !onlyPrepares(statement) && !CONFINED.contains(statement.getClass());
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
