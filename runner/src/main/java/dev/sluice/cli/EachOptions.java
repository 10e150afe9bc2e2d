package dev.sluice.cli;

import dev.sluice.each.AfterFailure;
import dev.sluice.each.Each;
import dev.sluice.each.Shard;
import dev.sluice.each.ValueList;
import dev.sluice.error.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code run} for a backfill. */
final class EachOptions {
    @Option(
            names = "--each",
            paramLabel = "NAME=VALUES",
            description =
                    "Runs the job once for each value of $$NAME, as separate transactions: a,b,c or 1..31 or 2026-01-01..2026-03-31.")
    private List<String> given = new ArrayList<>();

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description =
                    "Takes every Nth value, from number I on (from 0). auto/N has I from a Kubernetes Indexed Job or an AWS Batch array job.")
    private @Nullable String shard;

    @Option(names = "--keep-going", description = "Runs the other values whenever one fails.")
    private boolean keepGoing;

    @Option(names = "--fail-fast", description = "Runs no value after one that fails.")
    private boolean failFast;

    @Option(
            names = "--overlap",
            paramLabel = "N",
            description = "The most values under way at once, where that changes no result. Default: 4.")
    private @Nullable Integer overlap;

    /** Empty for a single run. */
    Optional<Each> parse() {
        if (given.isEmpty()) {
            if (shard != null || keepGoing || failFast || overlap != null) {
                throw SluiceException.usage("--shard, --keep-going, --fail-fast and --overlap need --each NAME=VALUES");
            }
            return Optional.empty();
        }
        if (given.size() > 1) {
            throw SluiceException.usage(
                    "--each can be given once. To vary two things, join them in one value and split it in the job");
        }
        if (keepGoing && failFast) {
            throw SluiceException.usage("--keep-going and --fail-fast contradict each other. Give one of them");
        }
        String text = given.getFirst();
        int equals = text.indexOf('=');
        if (equals <= 0) {
            throw SluiceException.usage("--each takes NAME=VALUES, such as day=2026-01-01..2026-03-31");
        }
        return Optional.of(new Each(
                text.substring(0, equals).strip(),
                ValueList.parse(text.substring(equals + 1)),
                shard == null ? Shard.WHOLE : Shard.parse(shard, System.getenv()),
                keepGoing ? AfterFailure.KEEP_GOING : failFast ? AfterFailure.STOP : AfterFailure.DECIDE,
                Objects.requireNonNullElse(overlap, Each.DEFAULT_OVERLAP)));
    }
}
