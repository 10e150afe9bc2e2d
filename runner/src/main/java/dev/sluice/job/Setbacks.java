package dev.sluice.job;

import dev.sluice.each.AfterFailure;
import dev.sluice.error.ErrorKind;
import dev.sluice.report.ValueOutcomes;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of a backfill that have failed: whether the rest are still run, and how the whole ends. */
final class Setbacks {
    /** So many failures in a row that are not the data's fault will hardly be the last. */
    private static final int MAX_GENERAL_IN_A_ROW = 3;

    private final AfterFailure policy;
    private final JobTraits traits;
    private final Set<String> missingDestinations = new HashSet<>();
    private @Nullable Failure decisive;
    private String decisiveLabel = "";
    private int generalInARow;
    private @Nullable String reasonToStop;

    Setbacks(AfterFailure policy, JobTraits traits) {
        this.policy = policy;
        this.traits = traits;
    }

    void succeeded() {
        generalInARow = 0;
    }

    void failed(Attempt attempt, Failure failure) {
        // A scheduler should retry while any value could gain by it.
        if (decisive == null || (failure.kind() == ErrorKind.TRY_AGAIN && decisive.kind() != ErrorKind.TRY_AGAIN)) {
            decisive = failure;
            decisiveLabel = attempt.label();
        }
        missingDestinations.addAll(attempt.destinations());
        boolean isGeneral =
                failure.kind() == null || failure.kind() == ErrorKind.USAGE || failure.kind() == ErrorKind.TRY_AGAIN;
        generalInARow = isGeneral ? generalInARow + 1 : 0;
        if (policy == AfterFailure.STOP) {
            reasonToStop = "because of --fail-fast";
        } else if (!traits.touchesOnlyFiles()) {
            stopUnlessTold("since they could build on the one that failed");
        } else if (generalInARow == MAX_GENERAL_IN_A_ROW) {
            stopUnlessTold("since " + MAX_GENERAL_IN_A_ROW + " in a row failed for reasons other than their data");
        }
    }

    /** Hears of a value that is ready to publish. */
    void consider(Attempt attempt) {
        // A value may have failed before it knew its destinations, which are then likely the same as this one's.
        if (decisive != null && (attempt.buildsOn(missingDestinations) || attempt.buildsOn(attempt.destinations()))) {
            stopUnlessTold("since the job reads its own output, which now has a gap");
        }
    }

    private void stopUnlessTold(String reason) {
        if (policy == AfterFailure.DECIDE) {
            reasonToStop = reason + " (--keep-going runs them anyway)";
        }
    }

    boolean stops() {
        return reasonToStop != null;
    }

    /** Empty if every value is done. */
    Optional<Failure> verdict(ValueOutcomes values) {
        if (decisive == null) {
            return Optional.empty();
        }
        long notRun = values.count(ValueOutcomes.Status.NOT_RUN);
        String counts = values.count(ValueOutcomes.Status.FAILED) + " of "
                + values.entries().size() + " values failed"
                + (notRun == 0 ? "" : ", and " + notRun + " were not run, " + reasonToStop);
        return Optional.of(
                new Failure(decisive.kind(), counts + ". " + decisiveLabel + decisive.message(), decisive.cause()));
    }
}
