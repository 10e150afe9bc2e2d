package dev.sluice.testkit.s3;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fails a share of the requests, each in one of the ways that S3 is known to, and passes on the others. */
public final class RandomFaults implements Fault {
    private final double share;
    private final Random random;
    private final List<Fault> faults = new ArrayList<>(List.of(
            Fault.error(503, "SlowDown"),
            Fault.error(500, "InternalError"),
            Fault.error(400, "RequestTimeout"),
            _ -> {},
            Fault.loseReply(),
            Fault.cutBody(),
            RandomFaults::failInside200));
    private final AtomicInteger injected = new AtomicInteger();

    /** A stall lasts until the client's own deadline, so with {@code stalls} that had better be short. */
    public RandomFaults(double share, long seed, boolean stalls) {
        this.share = share;
        random = new Random(seed);
        if (stalls) {
            faults.addAll(List.of(Fault.stall(), Fault.stallBody()));
        }
    }

    public int injected() {
        return injected.get();
    }

    @Override
    public void apply(ProxyExchange exchange) throws IOException, InterruptedException {
        if (random.nextDouble() < share) {
            injected.incrementAndGet();
            faults.get(random.nextInt(faults.size())).apply(exchange);
        } else {
            exchange.send(exchange.forward());
        }
    }

    /** Only copies, completions and bulk deletes fail this way. Other requests are throttled instead. */
    private static void failInside200(ProxyExchange exchange) throws IOException, InterruptedException {
        Matcher key = Pattern.compile("<Key>[^<]*</Key>").matcher("");
        String query = exchange.query();
        if (query.startsWith("delete") && key.reset(exchange.bodyText()).find()) {
            String errors = key.reset()
                    .results()
                    .map(found ->
                            "<Error>" + found.group() + "<Code>InternalError</Code><Message>Injected</Message></Error>")
                    .collect(Collectors.joining());
            Fault.reply(200, Map.of(), "<DeleteResult>" + errors + "</DeleteResult>")
                    .apply(exchange);
        } else if (exchange.isCopyOrCompletion()) {
            Fault.error(200, "InternalError").apply(exchange);
        } else {
            Fault.error(503, "SlowDown").apply(exchange);
        }
    }
}
