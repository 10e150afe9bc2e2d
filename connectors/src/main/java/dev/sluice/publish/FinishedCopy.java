package dev.sluice.publish;

import dev.sluice.dataset.StagedFile;
import java.util.List;
import java.util.function.Predicate;

/** A COPY whose files are all staged. */
record FinishedCopy(
        Destination destination, List<StagedFile> adds, long rows, Preflight.Findings findings, Marker marker) {
    Predicate<String> replaces() {
        return destination.replaces(adds);
    }
}
