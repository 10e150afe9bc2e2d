package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.bind.Dialect;
import dev.sluice.bind.SessionFunctions;
import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import dev.sluice.function.Casts;
import dev.sluice.function.zone.ZoneNames;
import dev.sluice.memory.ByteSizes;
import dev.sluice.memory.MemoryPool;
import dev.sluice.memory.SizeParser;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Statement;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** A session's current settings, and the meaning of SET, RESET and PRAGMA. */
final class SessionSettings {
    private static final List<String> NAMES = List.of(
            "memory_limit",
            "threads",
            "temp_directory",
            "max_temp_directory_size",
            "preserve_insertion_order",
            "enable_progress_bar",
            "enable_optimizer",
            "default_order",
            "default_null_order",
            "integer_division",
            "TimeZone");

    private final Settings initial;
    private final MemoryPool memory;
    private final long memoryBudget;
    private final SessionFunctions functions = new SessionFunctions(this::get);
    private Settings current;
    private Dialect dialect = Dialect.DEFAULT;

    SessionSettings(Settings initial, MemoryPool memory) {
        this.initial = initial;
        this.memory = memory;
        this.memoryBudget = memory.limit();
        this.current = initial;
        if (!initial.tempDirectory().isEmpty()) {
            useTempDirectory(initial.tempDirectory());
        }
        memory.spillSpace().setLimit(initial.maxTempBytes());
    }

    Settings current() {
        return current;
    }

    void restartClock() {
        current = current.withStartTime(Instant.now());
    }

    Dialect dialect() {
        return dialect;
    }

    SessionFunctions functions() {
        return functions;
    }

    private Value get(String name) {
        return switch (name) {
            case "memory_limit", "max_memory" -> Value.ofText(ByteSizes.text(memory.limit()));
            case "threads", "worker_threads" -> Value.ofWord(Type.BIGINT, current.threads());
            case "temp_directory" ->
                Value.ofText(memory.spillSpace().directory().toString());
            case "max_temp_directory_size" ->
                Value.ofText(ByteSizes.text(memory.spillSpace().limit()));
            case "preserve_insertion_order" -> truth(current.preserveOrder());
            case "enable_progress_bar" -> truth(current.progressBar());
            case "enable_optimizer" -> truth(current.optimize());
            case "timezone" -> Value.ofText(current.zone().name());
            case "default_order" -> Value.ofText(dialect.descending() ? "DESC" : "ASCENDING");
            case "default_null_order", "null_order" ->
                Value.ofText(dialect.nullOrder().name());
            case "integer_division" -> truth(dialect.integerDivision());
            default -> throw unknown(name);
        };
    }

    private static Value truth(boolean flag) {
        return flag ? Value.TRUE : Value.FALSE;
    }

    /** Without a value, the setting goes back to what the session started with. A refused setting's is never evaluated. */
    void set(Statement.Setting statement, Binder binder) {
        String name = statement.name();
        Given given = new Given(statement, binder);
        switch (name) {
            case "memory_limit", "max_memory" -> memory.setLimit(Math.min(memoryBudget, given.bytes(memoryBudget)));
            case "threads", "worker_threads" -> current = current.withThreads(given.threads(initial.threads()));
            case "temp_directory" -> useTempDirectory(given.text(initial.tempDirectory()));
            case "max_temp_directory_size" -> memory.spillSpace().setLimit(given.bytes(initial.maxTempBytes()));
            case "preserve_insertion_order" -> current = current.withPreserveOrder(given.flag(initial.preserveOrder()));
            case "enable_progress_bar" -> current = current.withProgressBar(given.flag(initial.progressBar()));
            case "enable_optimizer" -> current = current.withOptimize(given.flag(initial.optimize()));
            case "timezone" ->
                current = current.withZone(
                        ZoneNames.require(given.text(initial.zone().name())));
            case "default_order" ->
                dialect = new Dialect(given.descending(), dialect.nullOrder(), dialect.integerDivision());
            case "default_null_order", "null_order" ->
                dialect = new Dialect(dialect.descending(), given.nullOrder(), dialect.integerDivision());
            case "integer_division" ->
                dialect = new Dialect(dialect.descending(), dialect.nullOrder(), given.flag(false));
            default -> {
                if (!IdleSettings.accept(name, given::text)) {
                    throw unknown(name);
                }
            }
        }
    }

    private void useTempDirectory(String folder) {
        memory.spillSpace().setDirectory(Path.of(folder.isEmpty() ? System.getProperty("java.io.tmpdir") : folder));
    }

    private static SluiceException unknown(String name) {
        String advice = name.startsWith("s3_")
                ? ". Use CREATE SECRET, or the AWS environment variables"
                : name.equals("ducklake_default_data_inlining_row_limit")
                        ? ". Use the ATTACH option DATA_INLINING_ROW_LIMIT"
                        : Suggestions.forName(name, NAMES);
        return SluiceException.usage("The setting " + name + " is not supported" + advice);
    }

    /** A statement's value, read as the kind that its setting takes. Each method is told what RESET gives. */
    private record Given(Statement.Setting statement, Binder binder) {
        String text(String reset) {
            Expression value = statement.value();
            return value == null ? reset : Casts.text(binder.constant(value, "SET"));
        }

        boolean flag(boolean reset) {
            return as(Type.BOOLEAN, String.valueOf(reset), "true or false").word() != 0;
        }

        int threads(int reset) {
            String expected = "a whole number from 1 to " + Settings.MAX_THREADS;
            long count = as(Type.BIGINT, String.valueOf(reset), expected).word();
            if (count < 1 || count > Settings.MAX_THREADS) {
                throw wrong(expected);
            }
            return (int) count;
        }

        boolean descending() {
            return switch (Names.key(text("asc"))) {
                case "asc", "ascending" -> false;
                case "desc", "descending" -> true;
                default -> throw wrong("ASC or DESC");
            };
        }

        Dialect.NullOrder nullOrder() {
            return switch (Names.key(text("last")).replace(' ', '_')) {
                case "nulls_last", "null_last", "last" -> Dialect.NullOrder.NULLS_LAST;
                case "nulls_first", "null_first", "first" -> Dialect.NullOrder.NULLS_FIRST;
                case "nulls_first_on_asc_last_on_desc", "sqlite", "mysql" ->
                    Dialect.NullOrder.NULLS_FIRST_ON_ASC_LAST_ON_DESC;
                case "nulls_last_on_asc_first_on_desc", "postgres" -> Dialect.NullOrder.NULLS_LAST_ON_ASC_FIRST_ON_DESC;
                default -> throw wrong("one of " + List.of(Dialect.NullOrder.values()));
            };
        }

        long bytes(long reset) {
            return statement.value() == null ? reset : SizeParser.parse(text(""), statement.name());
        }

        private Value as(Type type, String reset, String expected) {
            Value value = Casts.tryCast(Value.ofText(text(reset)), type);
            if (value.isNull()) {
                throw wrong(expected);
            }
            return value;
        }

        private SluiceException wrong(String expected) {
            return SluiceException.usage("The setting " + statement.name() + " takes " + expected);
        }
    }
}
