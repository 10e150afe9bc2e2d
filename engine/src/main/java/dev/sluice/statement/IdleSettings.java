package dev.sluice.statement;

import dev.sluice.error.SluiceException;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** DuckDB's settings that a script may name although Sluice has nothing to change for them. */
final class IdleSettings {
    /** These tune caches, buffers, retries and output that Sluice does not have, and change no result. */
    private static final Set<String> ANY_VALUE = Set.of(
            "allocator_background_threads",
            "allocator_flush_threshold",
            "autoinstall_known_extensions",
            "autoload_known_extensions",
            "checkpoint_threshold",
            "disable_parquet_prefetching",
            "ducklake_max_retry_count",
            "ducklake_retry_backoff",
            "ducklake_retry_wait_ms",
            "enable_external_file_cache",
            "enable_http_metadata_cache",
            "enable_object_cache",
            "enable_print_progress_bar",
            "enable_progress_bar_print",
            "external_threads",
            "parquet_metadata_cache",
            "partitioned_write_flush_threshold",
            "partitioned_write_max_open_files",
            "pivot_filter_threshold",
            "prefetch_all_parquet_files",
            "progress_bar_time",
            "wal_autocheckpoint");

    /** These would change results, so they take only the value that describes Sluice. */
    private static final Map<String, String> ONE_VALUE = Map.of(
            "binary_as_string", "false",
            "calendar", "gregorian",
            "enable_external_access", "true",
            "error_on_division_by_zero", "true",
            "ieee_floating_point_ops", "true",
            "order_by_non_integer_literal", "false",
            "scalar_subquery_error_on_multiple_rows", "true");

    private IdleSettings() {}

    /** Whether it is one of them. {@code given} tells the value as text, from the one that RESET would give. */
    static boolean accept(String name, UnaryOperator<String> given) {
        String only = ONE_VALUE.get(name);
        if (only != null && !given.apply(only).equalsIgnoreCase(only)) {
            throw SluiceException.usage("The setting " + name + " can only be " + only);
        }
        return only != null || ANY_VALUE.contains(name);
    }
}
