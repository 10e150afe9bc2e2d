package dev.sluice.metrics;

import dev.sluice.error.SluiceException;
import dev.sluice.report.Account;
import dev.sluice.report.Json;
import dev.sluice.report.ValueOutcomes;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The figures of a run that has ended. Trouble in sending them is only logged. */
public final class Metrics {
    /** For all pushes together. */
    private static final Duration PATIENCE = Duration.ofMillis(Long.getLong("sluice.metrics.ms", 4_000));

    private final String job;
    /** Shards push side by side, and would replace each other's figures. */
    private final Optional<String> shard;

    private final long nowMillis = System.currentTimeMillis();
    private final List<Measure> measures;

    public Metrics(String job, Account account) {
        this.job = job;
        shard = account.values()
                .map(ValueOutcomes::shard)
                .filter(own -> own.count() > 1)
                .map(own -> String.valueOf(own.index()));
        measures = Measure.of(account, nowMillis);
    }

    /** One line on standard output, which CloudWatch Logs turns into metrics. */
    public void printEmf(String namespace) {
        System.out.println(Json.object(json -> {
            json.writeObjectFieldStart("_aws");
            json.writeNumberField("Timestamp", nowMillis);
            json.writeArrayFieldStart("CloudWatchMetrics");
            json.writeStartObject();
            json.writeStringField("Namespace", namespace);
            json.writeFieldName("Dimensions");
            json.writeRawValue("[[\"job\"]]");
            json.writeArrayFieldStart("Metrics");
            for (Measure measure : measures) {
                json.writeStartObject();
                json.writeStringField("Name", measure.flatName());
                json.writeStringField("Unit", measure.unit().cloudWatch);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeEndArray();
            json.writeEndObject();
            json.writeStringField("job", job);
            for (Measure measure : measures) {
                json.writeNumberField(measure.flatName(), measure.value());
            }
        }));
    }

    /** Sends to both at once, and gives up on one that is slow. */
    public void push(Optional<String> pushgateway, Optional<String> otlp) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        // SLF4J prints a warning if it is used while another thread sets it up.
        LoggerFactory.getILoggerFactory();
        Optional<FutureTask<Integer>> first =
                pushgateway.map(url -> start(() -> Pushes.toPushgateway(url, job, shard, measures)));
        Optional<FutureTask<Integer>> second = otlp.map(url -> start(() -> Pushes.toOtlp(url, job, shard, measures)));
        first.ifPresent(push -> await(push, "--pushgateway", deadline));
        second.ifPresent(push -> await(push, "--otlp", deadline));
    }

    private static FutureTask<Integer> start(Callable<Integer> push) {
        FutureTask<Integer> task = new FutureTask<>(push);
        Thread.ofPlatform().daemon().name("metrics").start(task);
        return task;
    }

    /** A warning holds neither the URL nor a library's message, which may quote a password or a token. */
    private static void await(FutureTask<Integer> push, String option, long deadline) {
        try {
            int status = push.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (status / 100 != 2) {
                warn(option, "it answered with HTTP " + status);
            }
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            warn(
                    option,
                    cause instanceof SluiceException
                            ? cause.getMessage()
                            : cause.getClass().getSimpleName() + ". Check its URL, and that it is up");
        } catch (TimeoutException e) {
            warn(option, "it did not answer in " + PATIENCE.toMillis() + " ms");
        } catch (InterruptedException e) {
            warn(option, "the job was stopped");
        }
    }

    private static void warn(String option, @Nullable String reason) {
        LoggerFactory.getLogger(Metrics.class).warn("Metrics were not sent to {}: {}", option, reason);
    }
}
