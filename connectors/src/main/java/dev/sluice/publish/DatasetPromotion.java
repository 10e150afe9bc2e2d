package dev.sluice.publish;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.ReadLog;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Folds all of a job's COPYs to one dataset root into one record. */
final class DatasetPromotion implements Promotion {
    /**
     * A short job reuses the listing that it made at its start. The head guards it against other runs of Sluice at any
     * age; against other tools nothing does, so it is used only within this fraction of a lease period.
     */
    private static final int SURVEY_LIFE_DIVISOR = 5;

    private final ReadLog reads;
    private final List<Step> steps;
    private final Promoter promoter;
    private Plan plan;

    private record Plan(Survey survey, List<StoredFile> removes, List<Published> results) {}

    DatasetPromotion(Store store, ReadLog reads, List<Step> steps, Duration leasePeriod) {
        this.reads = reads;
        this.steps = steps;
        promoter = new Promoter(store, steps.getFirst().destination().root(), leasePeriod);
        Survey early = steps.getLast().copy().findings().survey();
        boolean usable =
                early != null && early.isIdle() && !early.isOlderThan(leasePeriod.dividedBy(SURVEY_LIFE_DIVISOR));
        plan = plan(usable ? requireNonNull(early) : promoter.awaitIdle());
    }

    @Override
    public List<Published> run(Set<String> deleted) {
        List<StagedFile> adds =
                steps.stream().flatMap(step -> step.adds().stream()).toList();
        while (!(adds.isEmpty() && plan.removes.isEmpty()) && !promoter.promote(plan.survey, adds, plan.removes)) {
            plan = plan(promoter.awaitIdle());
        }
        adds.forEach(add -> deleted.add(add.stored().path()));
        return plan.results;
    }

    private Plan plan(Survey survey) {
        List<List<StoredFile>> replaced = Parallel.map(steps, step -> replacedBy(step, survey));
        Map<String, StoredFile> removes = new LinkedHashMap<>();
        List<Published> results = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            List<StoredFile> own = new ArrayList<>(replaced.get(i));
            own.removeIf(file -> removes.containsKey(file.path()));
            own.forEach(file -> removes.put(file.path(), file));
            results.add(Published.of(steps.get(i).copy(), steps.get(i).adds(), own));
        }
        return new Plan(survey, List.copyOf(removes.values()), results);
    }

    private List<StoredFile> replacedBy(Step step, Survey survey) {
        Destination destination = step.destination();
        List<StoredFile> existing =
                survey.files(destination, destination.fullDescent(step.copy().adds()));
        destination.check(step.before().apply(existing));
        Predicate<String> replaces = step.copy().replaces();
        List<StoredFile> replaced =
                existing.stream().filter(file -> replaces.test(file.path())).toList();
        Predicate<String> replacesFirst = replaces.and(path -> !step.before().replaces(path));
        List<StoredFile> replacedFirst = replaced.stream()
                .filter(file -> replacesFirst.test(file.path()))
                .toList();
        Promotion.checkUnchanged(reads, replacesFirst, replacedFirst);
        if (destination.mode() == WriteMode.OVERWRITE) {
            reads.firstFolderLeftOut(destination.location(), replacedFirst).ifPresent(folder -> {
                throw SluiceException.usage("OVERWRITE would delete " + folder
                        + ", which the job left out when it read '" + destination.written()
                        + "'. To replace only some partitions, use OVERWRITE_PARTITIONS");
            });
        }
        return replaced;
    }
}
