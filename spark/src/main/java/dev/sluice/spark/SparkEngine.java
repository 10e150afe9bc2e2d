package dev.sluice.spark;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.job.EngineModule;
import dev.sluice.output.FileCopyTarget;
import dev.sluice.output.WorkFolder;
import dev.sluice.spark.submit.Application;
import dev.sluice.spark.submit.Request;
import dev.sluice.spark.translate.Translator;
import dev.sluice.statement.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Computes a job's COPYs in one Spark application, which starts with the first and ends after the last. */
final class SparkEngine implements EngineModule.Engine {
    private final EngineModule.Launch launch;
    private final List<WorkFolder> folders = new ArrayList<>();
    private final Map<String, String> facts = new LinkedHashMap<>(Map.of("name", "spark"));
    private @Nullable Application application;
    private int copiesLeft;

    SparkEngine(EngineModule.Launch launch, int copies) {
        this.launch = launch;
        copiesLeft = copies;
    }

    @Override
    public Outcome run(Copy copy) {
        Consumer<String> dryRun = copy.dryRun();
        if (dryRun != null) {
            return DryRun.describe(copy, dryRun);
        }
        copiesLeft--;
        Outcome outcome = copy.target().takesRows() ? compute(copy) : new Outcome(Outcome.Kind.COPY, 0, List.of());
        dismissIfDone();
        return outcome;
    }

    private Outcome compute(Copy copy) {
        Translator sql = new Translator(copy.plan());
        Delivery delivery = Delivery.of(copy, sql);
        AtomicReference<@Nullable Throwable> obstacle = new AtomicReference<>();
        copy.target().start(obstacle::set);
        WorkFolder work = ((FileCopyTarget) copy.target()).files().workFolder();
        folders.add(work);
        if (application == null) {
            application = new Application(launch, work);
        }
        String data = work.path() + "data/";
        Inputs inputs = new Inputs(sql, work.store(), data, copy.resources());
        Request request = delivery.request(inputs.views(), data + "result/");
        List<String> written;
        try {
            written = application.compute(request, () -> rethrow(obstacle.get()));
        } catch (SluiceException e) {
            if (e.kind() != ErrorKind.STOPPED) {
                inputs.checkUnchanged();
            }
            throw e;
        } finally {
            facts.putAll(application.facts());
        }
        inputs.checkUnchanged();
        dismissIfDone();
        Results results = Results.find(work.store(), request.output(), written, copy.resources());
        delivery.deliver(results);
        LoggerFactory.getLogger(SparkEngine.class)
                .info(
                        "Spark computed {} rows for {}. {}",
                        results.rows(),
                        copy.target().description(),
                        delivery.description());
        WorkFolder.delete(work.store(), data);
        return new Outcome(Outcome.Kind.COPY, results.rows(), inputs.reports());
    }

    /** A destination is checked in the background, and there is no point in computing for one that is refused. */
    private static void rethrow(@Nullable Throwable obstacle) {
        if (obstacle != null) {
            throw obstacle instanceof RuntimeException known ? known : new IllegalStateException(obstacle);
        }
    }

    /** The cluster is not kept waiting while the checks run. */
    private void dismissIfDone() {
        if (copiesLeft == 0 && application != null) {
            application.dismiss();
            endApplication();
        }
    }

    private void endApplication() {
        if (application != null) {
            application.end();
            application = null;
        }
    }

    @Override
    public Map<String, String> facts() {
        return facts;
    }

    /** It works on a thread of its own, which a stop has not interrupted. A failure must not hide how the job ended. */
    @Override
    public void close() {
        try {
            Parallel.await(Parallel.start(() -> {
                endApplication();
                Parallel.forEach(folders, work -> WorkFolder.delete(work.store(), work.path()));
                return true;
            }));
        } catch (SluiceException e) {
            LoggerFactory.getLogger(SparkEngine.class)
                    .warn("Spark's work files are left for a later run to sweep: {}", e.getMessage());
        }
    }
}
