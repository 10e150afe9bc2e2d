package dev.sluice.job;

import dev.sluice.publish.PublishSettings;
import java.util.Map;

/** What jobs run with, whether it comes from the command line or from the Java API. A wrong value fails when it is asked for. */
public interface Setup {
    Limits limits();

    PublishSettings publishing();

    /** Where the {@code AWS_} and {@code SLUICE_S3_} variables are looked up. */
    Map<String, String> environment();

    /** Called after each value of a backfill. */
    default void betweenValues() {}
}
