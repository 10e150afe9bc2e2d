package dev.sluice.cli;

import dev.sluice.error.SluiceException;
import dev.sluice.report.Account;
import dev.sluice.report.Summary;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code sluice} command. */
@Command(
        name = "sluice",
        description = "Runs SQL jobs over Parquet on S3 or local disk.",
        subcommands = {RunCommand.class, SqlCommand.class, RecoverCommand.class, DemoCommand.class},
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        StopSignal.install();
        // Halting spares a wait for idle threads, and keeps anything from being printed after the summary.
        Runtime.getRuntime().halt(execute(arguments));
    }

    /** Runs one command, and tells its exit code. */
    public static int execute(String... arguments) {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                // SQL may start with a comment.
                .setUnmatchedOptionsArePositionalParams(
                        Arrays.stream(arguments).anyMatch(SqlCommand::startsWithComment))
                .setParameterExceptionHandler((error, _) -> refuse(error))
                .setExecutionExceptionHandler(
                        (error, _, _) -> Failure.of(error).print().exitCode())
                .execute(arguments);
    }

    private static int refuse(CommandLine.ParameterException error) {
        CommandLine command = error.getCommandLine();
        Failure failure = Failure.of(SluiceException.usage(
                        error.getMessage() + ". See " + command.getCommandSpec().qualifiedName() + " --help"))
                .print();
        if (command.getCommand() instanceof RunCommand) {
            Account account = new Account(null, false);
            account.fail(failure.exitCode(), failure.message());
            Summary.print(account);
        }
        return failure.exitCode();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"sluice " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
