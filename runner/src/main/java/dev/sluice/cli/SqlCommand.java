package dev.sluice.cli;

import dev.sluice.error.SluiceException;
import dev.sluice.job.Job;
import dev.sluice.job.SqlFiles;
import dev.sluice.job.Workspace;
import dev.sluice.report.ResultFormat;
import dev.sluice.store.Stores;
import java.util.ArrayList;
import java.util.List;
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
    @Parameters(paramLabel = "SQL", arity = "0..1", description = "The statements. Default: standard input.")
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
        try (Stores stores = new Stores();
                Workspace workspace = new Workspace(options.limits(), stores, options.publishing())) {
            String text = sql != null ? sql : SqlFiles.read(stores, file != null ? file : SqlFiles.STANDARD_INPUT);
            Job job = new Job(text, options.parameters());
            List<Failure> failures = new ArrayList<>();
            job.runEach(
                    workspace,
                    format,
                    keepGoing,
                    error -> failures.add(Failure.of(error).print()));
            return failures.isEmpty() ? 0 : failures.getFirst().exitCode();
        } catch (Error e) {
            return Failure.of(e).print().exitCode();
        }
    }
}
