package dev.sluice.cli;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.job.Job;
import dev.sluice.job.SqlFiles;
import dev.sluice.job.Statements;
import dev.sluice.report.ResultFormat;
import dev.sluice.report.ResultPrinter;
import dev.sluice.report.StandardStreams;
import dev.sluice.shell.Shell;
import dev.sluice.sql.ScriptStatement;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Runs statements and prints the rows of each query. Each statement publishes as it ends.")
final class SqlCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "SQL",
            arity = "0..1",
            description = "The statements. Default: standard input, or a shell on a terminal.")
    private @Nullable String sql;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Reads the statements from a path, an s3:// URL or -.")
    private @Nullable String file;

    @Option(names = "--format", description = "table (the default), csv or json.")
    private ResultFormat format = ResultFormat.TABLE;

    @Option(
            names = "--keep-going",
            description = "Reports a failed statement and goes on. The exit code is the first failure's.")
    private boolean keepGoing;

    @Mixin
    private JobOptions options = new JobOptions();

    static boolean startsWithComment(String argument) {
        return argument.startsWith("--") && argument.contains("\n") && !argument.matches("(?s)--[a-z-]+=.*");
    }

    @Override
    public Integer call() {
        if (sql != null && file != null) {
            throw SluiceException.usage("Give the SQL either as an argument or with -f, not both");
        }
        try {
            if (sql == null && file == null && StandardStreams.inputAndOutputAreTerminals()) {
                new Shell(options, options.parameters(), format, StopSignal::wasRaised).run();
                return 0;
            }
            return runScript();
        } catch (Error e) {
            return Failures.print(e).exitCode();
        }
    }

    private int runScript() {
        try (Statements statements = new Statements(options, StopSignal::wasRaised)) {
            String text = sql != null
                    ? sql
                    : SqlFiles.read(statements.store(), file != null ? file : SqlFiles.STANDARD_INPUT);
            Job job = new Job(text, options.parameters());
            if (keepGoing) {
                return runPastFailures(job, statements);
            }
            statements.runAll(job, () -> ResultPrinter.toStandardOutput(format));
            return 0;
        }
    }

    private int runPastFailures(Job job, Statements statements) {
        job.checkParameters();
        int firstCode = 0;
        for (ScriptStatement statement : job.script().statements()) {
            try {
                statements.run(statement, job.parameters(), ResultPrinter.toStandardOutput(format));
            } catch (SluiceException e) {
                if (e.kind() == ErrorKind.STOPPED || StopSignal.wasRaised()) {
                    throw e;
                }
                int code = Failures.print(e).exitCode();
                firstCode = firstCode == 0 ? code : firstCode;
            }
        }
        try {
            statements.endScript();
        } catch (SluiceException e) {
            int code = Failures.print(e).exitCode();
            return firstCode == 0 ? code : firstCode;
        }
        return firstCode;
    }
}
