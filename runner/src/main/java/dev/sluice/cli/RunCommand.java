package dev.sluice.cli;

import dev.sluice.job.Job;
import dev.sluice.job.Workspace;
import dev.sluice.report.Summary;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a job as one transaction, and prints a one-line JSON summary.")
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "JOB", description = "A SQL file: a local path, an s3:// URL, or - for standard input.")
    private String job = "";

    @Mixin
    private JobOptions options = new JobOptions();

    @Override
    public Integer call() {
        Summary summary = new Summary();
        try (Workspace workspace = new Workspace(options.limits())) {
            new Job(workspace.readSql(job), options.parameters()).run(workspace, summary);
        } catch (RuntimeException | Error e) {
            Failure failure = Failure.of(e).print();
            summary.print(failure.exitCode(), failure.message());
            return failure.exitCode();
        }
        summary.print(0, null);
        return 0;
    }
}
