package dev.sluice.ducklake.model;

import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import dev.sluice.function.Casts;
import dev.sluice.memory.SizeParser;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lake's options. A table's own beats its schema's, which beats the lake's. */
public record LakeOptions(List<Option> all) {
    public static final String INLINING_LIMIT = "data_inlining_row_limit";
    public static final String FILE_SIZE = "target_file_size";
    public static final String HIVE_FOLDERS = "hive_file_pattern";
    public static final String SORT_ON_INSERT = "sort_on_insert";
    public static final String AUTO_COMPACT = "auto_compact";
    public static final String REWRITE_THRESHOLD = "rewrite_delete_threshold";
    public static final String EXPIRE_AGE = "expire_older_than";
    public static final String DELETE_AGE = "delete_older_than";
    public static final String REQUIRE_MESSAGE = "require_commit_message";
    public static final String COMPRESSION = "parquet_compression";
    public static final String COMPRESSION_LEVEL = "parquet_compression_level";
    public static final String PARQUET_VERSION = "parquet_version";
    public static final String ROW_GROUP_ROWS = "parquet_row_group_size";
    public static final String ROW_GROUP_BYTES = "parquet_row_group_size_bytes";

    /** Inlined rows are held as single values, outside the memory pool. */
    public static final int MAX_INLINING_LIMIT = 10_000;

    private static final Map<String, String> DEFAULTS = Map.of(
            INLINING_LIMIT,
            "10",
            FILE_SIZE,
            "536870912",
            HIVE_FOLDERS,
            "true",
            SORT_ON_INSERT,
            "true",
            AUTO_COMPACT,
            "true",
            REWRITE_THRESHOLD,
            "0.95",
            DELETE_AGE,
            "2 days",
            REQUIRE_MESSAGE,
            "false");

    /** {@code scope} is {@code schema} or {@code table} with that one's id, or null for the whole lake. */
    public record Option(
            String key,
            String value,
            @Nullable String scope,
            @Nullable Long scopeId) {
        /** As a user has set it for a schema, a table or, with null, the lake. */
        public static Option of(String key, String text, @Nullable Definition scope) {
            if (scope == null) {
                return new Option(key, checked(key, text), null, null);
            }
            if (List.of(EXPIRE_AGE, DELETE_AGE, REQUIRE_MESSAGE).contains(key)) {
                throw SluiceException.usage("The option " + key + " can only be set for the whole lake");
            }
            return new Option(
                    key, checked(key, text), scope instanceof TableDefinition ? "table" : "schema", scope.id());
        }
    }

    /** Later ones win. */
    public LakeOptions with(List<Option> more) {
        return more.isEmpty()
                ? this
                : new LakeOptions(Stream.concat(all.stream(), more.stream()).toList());
    }

    /** For a table or, with null, for the lake. */
    public Optional<String> text(String key, @Nullable TableDefinition table) {
        String found = DEFAULTS.get(key);
        int bestRank = 0;
        for (Option option : all) {
            int rank = option.scopeId() == null
                    ? 0
                    : table == null
                            ? -1
                            : option.scopeId() == table.id() ? 2 : option.scopeId() == table.schemaId() ? 1 : -1;
            if (option.key().equals(key) && rank >= bestRank) {
                found = option.value();
                bestRank = rank;
            }
        }
        return Optional.ofNullable(found);
    }

    /** NULL if it is not set and has no default. */
    public Value value(String key, Type type, @Nullable TableDefinition table) {
        return text(key, table).map(text -> parse(key, text, type)).orElse(Value.ofNull(type));
    }

    public long number(String key, TableDefinition table) {
        return value(key, Type.BIGINT, table).word();
    }

    public boolean flag(String key, @Nullable TableDefinition table) {
        return value(key, Type.BOOLEAN, table).word() != 0;
    }

    private static Value parse(String key, String text, Type type) {
        Value value = ValueText.tryParse(text, type);
        if (value.isNull()) {
            throw SluiceException.usage(
                    "The lake's option " + key + " must be of type " + type + ", but is '" + text + "'");
        }
        return value;
    }

    /** The form in which a catalog keeps what a user has set. It refuses an unknown option, and a value that it does not take. */
    public static String checked(String key, String text) {
        String word = text.toLowerCase(Locale.ROOT);
        return switch (key) {
            case INLINING_LIMIT -> within(key, text, 0, MAX_INLINING_LIMIT);
            case ROW_GROUP_ROWS -> within(key, text, 1, 1 << 30);
            case COMPRESSION_LEVEL -> within(key, text, 0, 22);
            case FILE_SIZE, ROW_GROUP_BYTES ->
                within(
                        key,
                        text.matches("\\d+") ? text : Long.toString(SizeParser.parse(text, key)),
                        1,
                        Long.MAX_VALUE);
            case HIVE_FOLDERS, SORT_ON_INSERT, AUTO_COMPACT, REQUIRE_MESSAGE ->
                Casts.text(parse(key, text, Type.BOOLEAN));
            case COMPRESSION -> among(key, word, List.of("snappy", "zstd", "gzip", "lz4", "lz4_raw", "uncompressed"));
            case PARQUET_VERSION -> "V" + among(key, word.replace("v", ""), List.of("1", "2"));
            case REWRITE_THRESHOLD ->
                Double.toString(share(key, parse(key, text, Type.DOUBLE).asDouble()));
            case EXPIRE_AGE, DELETE_AGE -> {
                if (Ordering.compare(parse(key, text, Type.INTERVAL), parse(key, "0 days", Type.INTERVAL)) < 0) {
                    throw SluiceException.usage("The option " + key + " cannot be negative");
                }
                yield text;
            }
            default -> {
                List<String> known = Stream.concat(
                                DEFAULTS.keySet().stream(),
                                Stream.of(
                                        EXPIRE_AGE,
                                        COMPRESSION,
                                        COMPRESSION_LEVEL,
                                        PARQUET_VERSION,
                                        ROW_GROUP_ROWS,
                                        ROW_GROUP_BYTES))
                        .sorted()
                        .toList();
                throw SluiceException.usage("The option " + key + " is not supported. These are: "
                        + String.join(", ", known) + Suggestions.forName(key, known));
            }
        };
    }

    public static double share(String name, double value) {
        if (!(value >= 0 && value <= 1)) {
            throw SluiceException.usage("The option " + name + " takes a number from 0 to 1, not " + value);
        }
        return value;
    }

    private static String within(String key, String text, long min, long max) {
        long number = parse(key, text, Type.BIGINT).word();
        if (number < min || number > max) {
            throw SluiceException.usage("The option " + key + " takes a number from " + min
                    + (max == Long.MAX_VALUE ? " up" : " to " + max) + ", not " + text);
        }
        return Long.toString(number);
    }

    private static String among(String key, String word, List<String> choices) {
        if (!choices.contains(word)) {
            throw SluiceException.usage(
                    "The option " + key + " takes " + String.join(" or ", choices) + ", not " + word);
        }
        return word;
    }
}
