package dev.sluice.publish;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.Change;
import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.ReadLog;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.ErrorKind;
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
import org.jspecify.annotations.Nullable;

/** Folds all of a job's COPYs to one root into one record, and sees it through. */
final class DatasetPromotion implements Promotion {
    /**
     * A short job reuses the listing that it made at its start. The head guards it against other runs of Sluice at any
     * age; against other tools nothing does, so it is used only within this fraction of a lease period.
     */
    private static final int SURVEY_LIFE_DIVISOR = 5;

    private final Store store;
    private final ReadLog reads;
    private final List<Step> steps;
    private final String attempt;
    private final String run;
    private final Marker marker;
    private final Promoter promoter;
    private final Duration surveyLife;
    private Plan plan;

    private record Plan(Survey survey, Change change, List<Published> results) {}

    DatasetPromotion(Store store, ReadLog reads, List<Step> steps, String attempt, PublishSettings settings) {
        this.store = store;
        this.reads = reads;
        this.steps = steps;
        this.attempt = attempt;
        run = settings.run();
        marker = steps.getFirst().copy().marker();
        promoter = new Promoter(store, steps.getFirst().destination().root(), settings);
        surveyLife = settings.leasePeriod().dividedBy(SURVEY_LIFE_DIVISOR);
        Survey early = steps.getLast().copy().findings().survey();
        boolean usable = early != null
                && early.isIdle()
                && !early.isOlderThan(surveyLife)
                && !settings.series().expectsNeighbours();
        plan = plan(usable ? requireNonNull(early) : idleAfter(early));
    }

    /** Not listing again lets the swap follow the head at once, which gives a run that has waited a fair chance. */
    private Survey idleAfter(@Nullable Survey earlier) {
        Survey survey = promoter.awaitIdle();
        if (earlier == null || earlier.isOlderThan(surveyLife)) {
            return survey;
        }
        return survey.reusing(
                earlier,
                steps.stream()
                        .map(step ->
                                step.destination().dependsOnFolder(step.copy().adds()))
                        .reduce(Predicate::or)
                        .orElseThrow());
    }

    @Override
    public List<Published> run(Set<String> deleted) {
        while (!plan.change.isEmpty()) {
            if (promoter.promote(plan.survey, plan.change, marker)) {
                deleted.addAll(Leftovers.of(plan.change));
                deleted.add(marker.retire());
                break;
            }
            Survey survey = idleAfter(plan.survey);
            if (survey.head().history().adopted().containsKey(attempt)) {
                break;
            }
            plan = plan(survey);
        }
        return plan.results;
    }

    /** A refusal stands only if no other run was changing what it rests on. */
    private Plan plan(Survey first) {
        for (Survey survey = first; ; survey = promoter.awaitIdle()) {
            try {
                return planOn(survey);
            } catch (SluiceException refusal) {
                if (!survey.isOutdated()) {
                    throw refusal;
                }
            }
        }
    }

    private Plan planOn(Survey survey) {
        if (survey.hasCommitted(run)) {
            return new Plan(
                    survey,
                    Change.NONE,
                    steps.stream()
                            .map(step -> Published.skipped(step.destination()))
                            .toList());
        }
        List<StagedFile> adds =
                steps.stream().flatMap(step -> step.adds().stream()).toList();
        if (adds.stream().anyMatch(add -> survey.head().history().withdrawn().containsKey(add.path()))) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN,
                    "This run lost its lease on "
                            + steps.getFirst().destination().root().path()
                            + ", and another undid its promotion; run the job again");
        }
        marker.checkAlive();
        marker.checkStoreHonours(survey.etag() == null);
        List<List<StoredFile>> replaced = Parallel.map(steps, step -> replacedBy(step, survey));
        Map<String, StoredFile> removes = new LinkedHashMap<>();
        List<Published> results = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            List<StoredFile> own = new ArrayList<>(replaced.get(i));
            own.removeIf(file -> removes.containsKey(file.path()));
            own.forEach(file -> removes.put(file.path(), file));
            results.add(Published.of(steps.get(i).copy(), steps.get(i).adds(), own));
        }
        return new Plan(survey, new Change(attempt, run, adds, List.copyOf(removes.values())), results);
    }

    private List<StoredFile> replacedBy(Step step, Survey survey) {
        Destination destination = step.destination();
        List<StoredFile> existing =
                survey.files(destination, destination.fullDescent(step.copy().adds()));
        Predicate<String> replaces = step.copy().replaces();
        new Obstacles(store, destination).check(existing, step.before(), replaces);
        List<StoredFile> replaced =
                existing.stream().filter(file -> replaces.test(file.path())).toList();

        Predicate<String> replacesFirst = replaces.and(path -> !step.before().replaces(path));
        List<StoredFile> replacedFirst = replaced.stream()
                .filter(file -> replacesFirst.test(file.path()))
                .toList();
        reads.firstChange(replacesFirst, replacedFirst).ifPresent(path -> {
            throw Promotion.changed(path);
        });
        if (destination.isFolder() && destination.mode() == WriteMode.OVERWRITE) {
            reads.firstFolderLeftOut(destination.location(), replacedFirst).ifPresent(folder -> {
                throw SluiceException.usage("OVERWRITE would delete " + folder
                        + ", which the job left out when it read '" + destination.written()
                        + "'. To replace only some partitions, use REPLACE_WHERE (condition) or OVERWRITE_PARTITIONS");
            });
        }
        return replaced;
    }
}
