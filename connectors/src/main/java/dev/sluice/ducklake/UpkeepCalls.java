package dev.sluice.ducklake;

import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.ducklake.upkeep.Cleanup;
import dev.sluice.ducklake.upkeep.Compaction;
import dev.sluice.ducklake.upkeep.Expiry;
import dev.sluice.ducklake.upkeep.Flush;
import dev.sluice.ducklake.upkeep.Upkeep;
import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.Resources;
import dev.sluice.spi.RowMover;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableOptions;
import dev.sluice.type.Intervals;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** CHECKPOINT, and the procedures for its single steps. */
record UpkeepCalls(DuckLake database, Arguments arguments, Resources resources, RowMover mover) {
    static final Set<String> NAMES = Set.of(
            "checkpoint",
            "flush_inlined_data",
            "merge_adjacent_files",
            "rewrite_data_files",
            "expire_snapshots",
            "cleanup_old_files",
            "delete_orphaned_files");

    /** Checks the arguments now. The work may be done after a job's commit. */
    Supplier<Table> prepare() {
        return switch (function()) {
            case "flush_inlined_data" -> flush();
            case "merge_adjacent_files" -> merge();
            case "rewrite_data_files" -> rewrite();
            case "expire_snapshots" -> expire();
            case "cleanup_old_files", "delete_orphaned_files" -> cleanUp();
            default -> {
                arguments.allow(0, 0, "");
                yield this::checkpoint;
            }
        };
    }

    private String function() {
        return arguments.call().function();
    }

    private Upkeep upkeep() {
        return new Upkeep(
                database.lake, database.attachment.readOptions(), database.attachment.settings(), resources, mover);
    }

    private Table checkpoint() {
        Upkeep upkeep = upkeep();
        Upkeep.Done flushed = Upkeep.Done.NOTHING;
        Upkeep.Done compacted = Upkeep.Done.NOTHING;
        for (long table : tables(upkeep, Optional.empty(), Optional.empty()).values()) {
            flushed = flushed.plus(Flush.run(upkeep, table));
            // Each takes only the files that are there as it starts.
            compacted = compacted.plus(new Compaction(upkeep, table).rewrite(null));
            compacted = compacted.plus(new Compaction(upkeep, table).merge(Compaction.Limits.NONE));
        }
        int expired = ageLimit(upkeep, LakeOptions.EXPIRE_AGE)
                .map(limit -> Expiry.run(upkeep, snapshot -> snapshot.micros() < limit, false)
                        .size())
                .orElse(0);
        long limit = ageLimit(upkeep, LakeOptions.DELETE_AGE).orElseThrow();
        int deleted = Cleanup.scheduled(upkeep, limit, false).size()
                + Cleanup.orphans(upkeep, limit, false).size();
        if (database.attachment.isJob()) {
            LoggerFactory.getLogger(UpkeepCalls.class)
                    .info(
                            "CHECKPOINT of {}: flushed {} rows, compacted {} files into {}, expired {} snapshots, deleted {} files",
                            database.name(),
                            flushed.rows(),
                            compacted.filesRead(),
                            compacted.filesWritten(),
                            expired,
                            deleted);
        }
        return Results.NONE;
    }

    /** The time that lies an option's interval before now. */
    private static Optional<Long> ageLimit(Upkeep upkeep, String option) {
        Value age = upkeep.options().value(option, Type.INTERVAL, null);
        if (age.isNull()) {
            return Optional.empty();
        }
        Instant limit = Instant.now()
                .atOffset(ZoneOffset.UTC)
                .minusMonths(Intervals.months(age.high()))
                .minusDays(Intervals.days(age.high()))
                .toInstant();
        return Optional.of(ChronoUnit.MICROS.between(Instant.EPOCH, limit) - age.word());
    }

    /** The ids of the one that is named, or else of all that have {@code auto_compact} on and that Sluice can write. */
    private Map<ObjectName, Long> tables(Upkeep upkeep, Optional<String> schema, Optional<String> name) {
        Definitions definitions = database.lake.latest().definitions();
        List<TableDefinition> chosen = name.map(given -> List.of(arguments.table(definitions, given, schema)))
                .orElseGet(() -> definitions.all(TableDefinition.class).stream()
                        .filter(table -> schema.map(definitions.schemaOf(table).name()::equalsIgnoreCase)
                                        .orElse(true)
                                && upkeep.options().flag(LakeOptions.AUTO_COMPACT, table))
                        .filter(table -> table.columns().stream()
                                .allMatch(column -> column.unsupportedType().isEmpty()))
                        .toList());
        Map<ObjectName, Long> ids = new LinkedHashMap<>();
        chosen.forEach(table -> ids.put(definitions.nameOf(table), table.id()));
        return ids;
    }

    private Supplier<Table> forTables(
            Optional<String> schema,
            Optional<String> name,
            Results counts,
            BiFunction<Upkeep, Long, Upkeep.Done> step) {
        schema.ifPresent(database::schema);
        name.ifPresent(given -> arguments.table(database.definitions(), given, schema));
        return () -> {
            Upkeep upkeep = upkeep();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            tables(upkeep, schema, name).forEach((table, id) -> {
                Upkeep.Done done = step.apply(upkeep, id);
                if (!done.equals(Upkeep.Done.NOTHING)) {
                    rows.add(Arrays.asList(
                            table.schema(),
                            table.name(),
                            function().startsWith("flush") ? done.rows() : done.filesRead(),
                            done.filesWritten()));
                }
            });
            return counts.of(function(), rows, row -> row);
        };
    }

    private Supplier<Table> flush() {
        TableOptions options = arguments.allow(0, 0, "", "schema_name", "table_name");
        return forTables(
                options.text("schema_name"),
                options.text("table_name"),
                new Results().texts("schema_name", "table_name").numbers("rows_flushed"),
                Flush::run);
    }

    private Supplier<Table> compact(TableOptions options, Function<Compaction, Upkeep.Done> step) {
        return forTables(
                options.text("schema"),
                arguments.count() == 0 ? Optional.empty() : Optional.of(arguments.text(0)),
                new Results().texts("schema_name", "table_name").numbers("files_processed", "files_created"),
                (upkeep, table) -> step.apply(new Compaction(upkeep, table)));
    }

    private Supplier<Table> merge() {
        TableOptions options =
                arguments.allow(0, 1, "'table'", "schema", "min_file_size", "max_file_size", "max_compacted_files");
        Compaction.Limits limits = new Compaction.Limits(
                options.integer("min_file_size", 0, Long.MAX_VALUE).orElse(0L),
                options.integer("max_file_size", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE),
                options.integer("max_compacted_files", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE));
        return compact(options, compaction -> compaction.merge(limits));
    }

    private Supplier<Table> rewrite() {
        TableOptions options = arguments.allow(0, 1, "'table'", "schema", "delete_threshold");
        Double threshold = options.text("delete_threshold")
                .map(text -> LakeOptions.share(
                        "delete_threshold", ValueText.parse(text, Type.DOUBLE).asDouble()))
                .orElse(null);
        return compact(options, compaction -> compaction.rewrite(threshold));
    }

    private static Optional<Long> olderThan(TableOptions options, String rival) {
        if (options.has("older_than") && options.has(rival)) {
            throw SluiceException.usage("Give either older_than or " + rival + ", and not both");
        }
        return options.text("older_than")
                .map(text -> Casts.cast(Value.ofText(text), Type.TIMESTAMPTZ).word());
    }

    private Supplier<Table> expire() {
        TableOptions options = arguments.allow(0, 0, "older_than => time", "older_than", "versions", "dry_run");
        Optional<Long> olderThan = olderThan(options, "versions");
        Optional<Set<Long>> versions = options.texts("versions")
                .map(texts -> texts.stream()
                        .map(text -> ValueText.parse(text, Type.BIGINT).word())
                        .collect(Collectors.toSet()));
        boolean dryRun = options.flag("dry_run", false);
        return () -> {
            Upkeep upkeep = upkeep();
            long limit =
                    olderThan.or(() -> ageLimit(upkeep, LakeOptions.EXPIRE_AGE)).orElse(Long.MIN_VALUE);
            return LakeFunctions.snapshots(
                    function(),
                    Expiry.run(
                            upkeep,
                            snapshot -> versions.map(ids -> ids.contains(snapshot.id()))
                                    .orElse(snapshot.micros() < limit),
                            dryRun));
        };
    }

    private Supplier<Table> cleanUp() {
        TableOptions options = arguments.allow(0, 0, "older_than => time", "older_than", "cleanup_all", "dry_run");
        Optional<Long> olderThan = olderThan(options, "cleanup_all");
        boolean all = options.flag("cleanup_all", false);
        boolean dryRun = options.flag("dry_run", false);
        return () -> {
            Upkeep upkeep = upkeep();
            long limit = all
                    ? Long.MAX_VALUE
                    : olderThan
                            .or(() -> ageLimit(upkeep, LakeOptions.DELETE_AGE))
                            .orElseThrow();
            List<String> paths = function().equals("cleanup_old_files")
                    ? Cleanup.scheduled(upkeep, limit, dryRun)
                    : Cleanup.orphans(upkeep, limit, dryRun);
            return new Results().texts("path").of(function(), paths, Arrays::asList);
        };
    }
}
