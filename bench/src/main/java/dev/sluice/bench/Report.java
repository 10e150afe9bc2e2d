package dev.sluice.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The results as Markdown: a table for S3 and one for local files. */
final class Report {
    private final List<Result> results;
    private final boolean onS3;

    private Report(List<Result> results, boolean onS3) {
        this.results =
                results.stream().filter(result -> result.engine().onS3 == onS3).toList();
        this.onS3 = onS3;
    }

    static String of(List<Result> results) {
        return new Report(results, true).section() + new Report(results, false).section();
    }

    private String section() {
        if (results.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(
                onS3
                        ? "\n### S3 over the slow link (" + SlowLink.DELAY_MILLIS + " ms, "
                                + SlowLink.MEGABYTES_PER_SECOND + " MB/s a connection)\n\n"
                        : "\n### Local files\n\n");
        text.append(line(List.of(
                "Job", "Engine", "Seconds", "Time / Sluice's", "Peak RSS, MB", "Requests", "MB read", "MB written")));
        text.append(line(List.of("---", "---", "---:", "---:", "---:", "---:", "---:", "---:")));
        results.stream().filter(this::isShown).forEach(result -> text.append(line(cells(result))));
        return text + mean();
    }

    /** Of an engine's thread counts, the default and the best are shown, and any that gave wrong rows. */
    private boolean isShown(Result result) {
        return result.threads() == 0
                || result.isFault()
                || bestSeconds(result.job(), engine -> engine == result.engine())
                        == result.outcome().rank();
    }

    private List<String> cells(Result result) {
        List<String> cells = new ArrayList<>(List.of(result.job().name(), result.title()));
        cells.add(describe(result.outcome()));
        if (result.outcome() instanceof Outcome.Finished run) {
            double sluice = bestSeconds(result.job(), Engine::isSluice);
            cells.add(Double.isFinite(sluice) ? number(run.seconds() / sluice, 2) : "");
            cells.add(number(run.peakBytes() / 1e6, 0));
            SlowLink.Traffic traffic = run.traffic();
            if (traffic != null) {
                cells.addAll(List.of(
                        "" + traffic.requests(), number(traffic.megabytesDown(), 1), number(traffic.megabytesUp(), 1)));
            }
        }
        return cells;
    }

    static String describe(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Finished run -> number(run.seconds(), 2);
            case Outcome.Unfinished run ->
                run.cause().name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": " + run.reason();
        };
    }

    private String line(List<String> cells) {
        return IntStream.range(0, onS3 ? 8 : 5)
                .mapToObj(i -> i < cells.size() ? cells.get(i).replace("|", "\\|") : "")
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private String mean() {
        List<String> counted = new ArrayList<>();
        double logSum = 0;
        for (Job job : results.stream()
                .map(Result::job)
                .filter(Job::isLarge)
                .distinct()
                .toList()) {
            double peer = bestSeconds(job, engine -> !engine.isSluice() && engine != Engine.SLUICE_SPARK);
            double sluice = bestSeconds(job, Engine::isSluice);
            if (Double.isFinite(peer) && Double.isFinite(sluice)) {
                counted.add(job.name());
                logSum += Math.log(peer / sluice);
            }
        }
        return counted.isEmpty()
                ? ""
                : "\nThe best peer's time over Sluice's, as the geometric mean of " + String.join(", ", counted)
                        + ": **" + number(Math.exp(logSum / counted.size()), 2) + "**\n";
    }

    /** Infinite if none of these engines finished the job. */
    private double bestSeconds(Job job, Predicate<Engine> engines) {
        return results.stream()
                .filter(result -> result.job().equals(job) && engines.test(result.engine()))
                .mapToDouble(result -> result.outcome().rank())
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static String number(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }
}
