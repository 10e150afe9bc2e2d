package dev.sluice.cli;

import dev.sluice.error.SluiceException;
import dev.sluice.orchestrator.Pipes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code run} for Dagster Pipes. */
final class DagsterOptions {
    @Option(
            names = "--dagster-partition",
            paramLabel = "NAME",
            description = "The parameter that gets Dagster's partition key. Default: partition_key.")
    private @Nullable String partitionParameter;

    @Option(
            names = "--dagster-asset",
            paramLabel = "KEY=DESTINATION",
            description = "Says which output is which asset, if the step has several. May be repeated.")
    private Map<String, String> assets = new LinkedHashMap<>();

    @Option(
            names = "--dagster-no-checks",
            description = "Reports no ASSERT to Dagster, for an asset that declares no checks.")
    private boolean noChecks;

    @Option(names = "--dagster-pipes-context", hidden = true)
    private @Nullable String context;

    @Option(names = "--dagster-pipes-messages", hidden = true)
    private @Nullable String messages;

    void checkNotGiven(String eachName) {
        if (eachName.equalsIgnoreCase(partitionParameter)) {
            throw SluiceException.usage(
                    "Both --each and --dagster-partition give the parameter " + eachName + ". Leave one of them out");
        }
    }

    /** Empty unless Dagster started this process. */
    Optional<Pipes> open() {
        Optional<String> replies = Optional.ofNullable(messages).or(() -> Variables.read("DAGSTER_PIPES_MESSAGES"));
        return Optional.ofNullable(context)
                .or(() -> Variables.read("DAGSTER_PIPES_CONTEXT"))
                .map(encoded -> Pipes.open(
                        encoded, replies.orElse(""), new Pipes.Options(partitionParameter, assets, !noChecks)));
    }
}
