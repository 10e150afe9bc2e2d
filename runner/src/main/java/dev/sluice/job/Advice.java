package dev.sluice.job;

import dev.sluice.dataset.HiveSegment;
import dev.sluice.dataset.Locations;
import dev.sluice.memory.ByteSizes;
import dev.sluice.memory.Demand;
import dev.sluice.report.Sizing;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import dev.sluice.store.StoredFile;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says, from what a job has measured, whether it needs a larger container, {@code --each} or Spark. */
final class Advice {
    /** About the largest container that is as easy to get as a small one. */
    private static final long LARGE_CONTAINER_BYTES = 64L << 30;

    /** Data gets some 60% of the limit, and one operator about half of that before it spills. */
    private static final int LIMIT_PER_WORKING_SET = 3;

    private static final long SMALLEST_SUGGESTION = 1L << 30;

    /** The partitions of one key that a job has read, and the stored size of their files. */
    record Partitions(String key, int count, long bytes) {}

    /**
     * What a run has measured.
     *
     * @param poolBytes the memory that it had for data
     * @param partitions those by which it could be run in parts, if there are any
     */
    record Measured(
            String operator,
            long workingSet,
            long spilled,
            long poolBytes,
            Demand.Shortage shortage,
            Optional<Partitions> partitions) {}

    private Advice() {}

    /** Comes before the transaction ends, and its reads are forgotten. */
    static Optional<Partitions> partitions(List<StoredFile> read, List<ScriptStatement> statements) {
        long allBytes = read.stream().mapToLong(StoredFile::size).sum();
        return outputKeys(statements).stream()
                .map(key -> partitionsOf(key, read))
                // Otherwise every part would still read most of the input.
                .filter(found -> found.count > 1 && found.bytes > allBytes / 2)
                .max(Comparator.comparingInt(Partitions::count));
    }

    /** The keys that every COPY is partitioned by. */
    private static List<String> outputKeys(List<ScriptStatement> statements) {
        return statements.stream()
                .flatMap(statement ->
                        statement.tree() instanceof Statement.Copy copy ? Stream.of(keysOf(copy)) : Stream.empty())
                .reduce((a, b) -> a.stream().filter(b::contains).toList())
                .orElse(List.of());
    }

    private static List<String> keysOf(Statement.Copy copy) {
        return copy.options().getOrDefault("partition_by", List.of()).stream()
                .flatMap(key ->
                        key instanceof Expression.Literal name ? Stream.of(Names.key(name.text())) : Stream.empty())
                .toList();
    }

    private static Partitions partitionsOf(String key, List<StoredFile> read) {
        Set<String> values = new HashSet<>();
        long bytes = 0;
        for (StoredFile file : read) {
            Optional<HiveSegment> segment = Locations.segments(Locations.parent(file.path())).stream()
                    .flatMap(name -> HiveSegment.parse(name).stream())
                    .filter(found -> found.key().equalsIgnoreCase(key))
                    .findFirst();
            if (segment.isPresent()) {
                values.add(segment.get().escaped());
                bytes += file.size();
            }
        }
        return new Partitions(key, values.size(), bytes);
    }

    static Sizing of(Measured run) {
        if (run.spilled == 0 && run.shortage == Demand.Shortage.NONE) {
            return new Sizing(run.operator, run.workingSet, Sizing.Way.NONE, "");
        }
        boolean cutShort = run.shortage != Demand.Shortage.NONE;
        String facts = "The largest working set was " + (cutShort ? "at least " : "") + ByteSizes.text(run.workingSet)
                + ", in " + run.operator + ", with " + ByteSizes.text(run.poolBytes) + " of memory for data; "
                + ByteSizes.text(run.spilled) + " was spilled. ";
        long wanted = LIMIT_PER_WORKING_SET * Math.max(run.workingSet, run.poolBytes);
        String container = "--memory " + (Math.max(SMALLEST_SUGGESTION, Long.highestOneBit(wanted - 1) << 1) >> 30)
                + "GiB" + (cutShort ? " or more" : "");
        Partitions partitions = run.partitions.orElse(null);
        if (partitions != null && run.shortage != Demand.Shortage.MEMORY) {
            return new Sizing(
                    run.operator,
                    run.workingSet,
                    Sizing.Way.EACH,
                    facts + "--each is the way: the job read " + partitions.count
                            + " partitions of " + partitions.key
                            + " and writes by that key. If they do not depend on each other, filter on "
                            + partitions.key
                            + " = $" + partitions.key + " and run with --each " + partitions.key
                            + "=VALUES. If they do, "
                            + (wanted > LARGE_CONTAINER_BYTES
                                    ? "use --engine spark"
                                    : "use a larger container (" + container + "); Spark is not needed at this size"));
        }
        String noEach = partitions != null
                ? "--each " + partitions.key + "=VALUES helps only if that grows with the partitions read"
                : "--each would not split this job, which does not read and write many partitions of one key";
        if (wanted > LARGE_CONTAINER_BYTES) {
            return new Sizing(
                    run.operator,
                    run.workingSet,
                    Sizing.Way.SPARK,
                    facts + "Spark is the way (--engine spark): a container would need " + container + " not to spill. "
                            + noEach);
        }
        return new Sizing(
                run.operator,
                run.workingSet,
                Sizing.Way.CONTAINER,
                facts + "A larger container is the way: " + container
                        + switch (run.shortage) {
                            case NONE -> " should spare the spill";
                            case MEMORY -> ", since what ran out cannot spill";
                            case DISK -> ", or more room to spill";
                        }
                        + ". " + noEach + ". Spark is for working sets over "
                        + ByteSizes.text(LARGE_CONTAINER_BYTES / LIMIT_PER_WORKING_SET));
    }
}
