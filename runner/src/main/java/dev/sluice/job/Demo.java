package dev.sluice.job;

import static java.util.Objects.requireNonNull;

import dev.sluice.report.Account;
import dev.sluice.report.ResultFormat;
import dev.sluice.report.StandardStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Makes a small lake with Sluice itself, runs the example job on it, and shows the result. */
public final class Demo {
    private static final String DAY = "2026-05-08";

    private Demo() {}

    public static void run(Workspace workspace, String lake) {
        StandardStreams.error("Making a week of orders in " + lake);
        new Job(resource(Demo.class, "demo_lake.sql"), Map.of("lake", lake)).run(workspace, new Account(null, false));

        StandardStreams.error(
                "\nRunning: sluice run jobs/daily_revenue.sql --param lake=" + lake + " --param run_date=" + DAY);
        new Job(resource(Demo.class, "daily_revenue.sql"), Map.of("lake", lake, "run_date", DAY))
                .run(workspace, new Account(null, false));

        StandardStreams.error("\nWhat it published:");
        new Job(
                        "FROM read_parquet($lake || '/daily_revenue/**/*.parquet') ORDER BY dt, revenue_usd DESC",
                        Map.of("lake", lake))
                .runEach(workspace, ResultFormat.TABLE, false, _ -> {});
    }

    /** SQL that is packed beside a class. */
    public static String resource(Class<?> beside, String name) {
        try (InputStream text = requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
