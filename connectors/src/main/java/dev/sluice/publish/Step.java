package dev.sluice.publish;

import dev.sluice.dataset.Overlay;
import dev.sluice.dataset.StagedFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A finished COPY in its place in the job.
 *
 * @param before what the COPYs before it do
 * @param adds those of its files that no later COPY replaces
 */
record Step(FinishedCopy copy, Overlay before, List<StagedFile> adds) {
    static List<Step> of(List<FinishedCopy> copies) {
        List<Overlay> overlays = new ArrayList<>(List.of(Overlay.NONE));
        copies.forEach(copy -> overlays.add(overlays.getLast().then(copy.replaces(), copy.adds())));
        Set<String> surviving = new HashSet<>();
        overlays.getLast().adds().forEach(add -> surviving.add(add.stored().path()));
        List<Step> steps = new ArrayList<>();
        for (FinishedCopy copy : copies) {
            List<StagedFile> adds = copy.adds().stream()
                    .filter(add -> surviving.contains(add.stored().path()))
                    .toList();
            steps.add(new Step(copy, overlays.get(steps.size()), adds));
        }
        return steps;
    }

    Destination destination() {
        return copy.destination();
    }
}
