package dev.sluice.job;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.Locations;
import dev.sluice.memory.ByteSizes;
import dev.sluice.publish.Published;
import dev.sluice.report.Account;
import dev.sluice.report.Sizing;
import dev.sluice.spi.ScanReport;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.statement.Outcome;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The lines that a job logs as it goes. */
final class JobLog {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final int FOLDERS_LISTED = 10;

    private JobLog() {}

    static void statement(String label, Account.Step step) {
        Outcome outcome = requireNonNull(step.outcome());
        if (outcome.kind() != Outcome.Kind.SESSION) {
            LOG.info(
                    "{}{} at line {}: {} in {} ms",
                    label,
                    outcome.kind(),
                    step.line(),
                    outcome.kind() == Outcome.Kind.ASSERT ? "passed" : outcome.rows() + " rows",
                    step.millis());
        }
    }

    static void sizing(Sizing sizing) {
        if (sizing.way() != Sizing.Way.NONE) {
            LOG.info("{}", sizing.message());
        }
    }

    static void published(String label, Published output) {
        if (output.skipped()) {
            LOG.info("{}Skipped {}, which has already committed this run", label, output.destination());
        } else if (output.inLake() != null) {
            LOG.info(
                    "{}Committed snapshot {} to {}, adding {} rows and {}, and deleting {} rows",
                    label,
                    output.inLake().snapshot(),
                    output.destination(),
                    output.rows(),
                    amount(output.added()),
                    output.inLake().rowsDeleted());
        } else {
            LOG.info(
                    "{}Published {} rows in {} to {}, replacing {} files",
                    label,
                    output.rows(),
                    amount(output.added()),
                    output.destination(),
                    output.removed().size());
        }
    }

    /** A dry run's result, which is not part of the log. */
    static void planned(
            Account.Step step, List<String> plan, boolean showsPlan, List<Published> previews, Consumer<String> out) {
        Outcome outcome = requireNonNull(step.outcome());
        if (plan.isEmpty() && previews.isEmpty()) {
            return;
        }
        out.accept(outcome.kind() + " at line " + step.line());
        if (showsPlan) {
            plan.forEach(line -> out.accept("    " + line));
        }
        for (ScanReport scan : outcome.scans()) {
            ScanStatistics found = scan.statistics();
            if (found.filesSkipped() > 0) {
                out.accept(
                        "  reads " + amount(found.filesSkipped(), found.bytesSkipped()) + " of " + scan.description());
            }
        }
        previews.stream().distinct().forEach(output -> preview(output, out));
    }

    private static void preview(Published output, Consumer<String> out) {
        if (output.skipped()) {
            out.accept("  skips " + output.destination() + ", which has already committed this run");
            return;
        }
        if (output.inLake() != null) {
            out.accept("  changes " + output.destination() + ", in the job's one snapshot");
            return;
        }
        out.accept("  writes to " + output.destination() + ", and could replace " + amount(output.removed()));
        List<String> folders = output.removed().stream()
                .map(file -> Locations.parent(file.path()))
                .distinct()
                .sorted()
                .toList();
        folders.stream().limit(FOLDERS_LISTED).forEach(folder -> out.accept("    in " + folder));
        if (folders.size() > FOLDERS_LISTED) {
            out.accept("    and in " + (folders.size() - FOLDERS_LISTED) + " more folders");
        }
    }

    private static String amount(List<Published.File> files) {
        return amount(files.size(), Published.bytesOf(files));
    }

    private static String amount(long files, long bytes) {
        return files + " files (" + ByteSizes.text(bytes) + ")";
    }
}
