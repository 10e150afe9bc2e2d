package dev.sluice.statement;

import dev.sluice.plan.Plan;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Computes the query of each COPY in place of our operators. All other statements run as ever. */
public interface CopyEngine {
    /** Fills and finishes the copy's target or, in a dry run, tells how it would. */
    Outcome run(Copy copy);

    /**
     * A COPY that is bound, with its filters pushed to its scans and its joins in order.
     *
     * @param plan has an output for each of the call's columns
     * @param dryRun gets the lines of a dry run; null in a real one
     */
    record Copy(
            Plan plan,
            CopyCall call,
            CopyTarget target,
            Resources resources,
            @Nullable Consumer<String> dryRun) {}
}
