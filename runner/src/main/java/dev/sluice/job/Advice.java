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
     * @param isLowered whether SET memory_limit made that less than it could have been
     * @param partitions those by which it could be run in parts, if there are any
     */
    record Measured(
            String operator,
            long workingSet,
            long spilled,
            long poolBytes,
            boolean isLowered,
            Demand.Shortage shortage,
            Optional<Partitions> partitions) {
        boolean isCutShort() {
            return shortage != Demand.Shortage.NONE;
        }
    }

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
        long wanted = LIMIT_PER_WORKING_SET * Math.max(run.workingSet, run.poolBytes);
        Sizing.Way way = wayOf(run, wanted);
        String facts =
                "The largest working set was " + (run.isCutShort() ? "at least " : "") + ByteSizes.text(run.workingSet)
                        + (run.operator.isEmpty() ? "" : ", in " + run.operator) + ", with "
                        + ByteSizes.text(run.poolBytes) + " of memory for data"
                        + (run.isLowered ? " under SET memory_limit" : "") + "; "
                        + (run.spilled == 0 ? "nothing" : ByteSizes.text(run.spilled)) + " was spilled";
        return new Sizing(
                run.operator,
                run.workingSet,
                way,
                way == Sizing.Way.NONE ? facts : facts + ". " + reasonFor(way, run, wanted));
    }

    private static Sizing.Way wayOf(Measured run, long wanted) {
        if (run.spilled == 0 && !run.isCutShort()) {
            return Sizing.Way.NONE;
        }
        if (run.partitions.isPresent() && run.shortage != Demand.Shortage.MEMORY) {
            return Sizing.Way.EACH;
        }
        return wanted > LARGE_CONTAINER_BYTES ? Sizing.Way.SPARK : Sizing.Way.CONTAINER;
    }

    private static String reasonFor(Sizing.Way way, Measured run, long wanted) {
        long gibibytes = Math.max(SMALLEST_SUGGESTION, Long.highestOneBit(wanted - 1) << 1) >> 30;
        String container = "--memory " + gibibytes + "GiB" + (run.isCutShort() ? " or more" : "")
                + (run.isLowered ? " with no SET memory_limit" : "");
        if (way == Sizing.Way.EACH) {
            Partitions partitions = run.partitions.orElseThrow();
            return "--each is the way: the job read %d partitions of %2$s and writes by that key. If they do not depend on each other, filter on %2$s = $%2$s and run with --each %2$s=VALUES. If they do, use %3$s"
                    .formatted(
                            partitions.count,
                            partitions.key,
                            wanted > LARGE_CONTAINER_BYTES
                                    ? "--engine spark"
                                    : "a larger container (" + container + "); Spark is not needed at this size");
        }
        String noEach = run.partitions
                .map(partitions ->
                        "--each " + partitions.key + "=VALUES helps only if that grows with the partitions read")
                .orElse("--each is for jobs that read and write many partitions of one key");
        if (way == Sizing.Way.SPARK) {
            return "Spark is the way (--engine spark): a container would need " + container + " not to spill. "
                    + noEach;
        }
        String gain = switch (run.shortage) {
            case NONE -> " should spare the spill";
            case MEMORY -> ", since what ran out cannot spill";
            case DISK -> ", or more room to spill";
        };
        return "A larger container is the way: " + container + gain + ". " + noEach
                + ", and Spark (--engine spark) for working sets over "
                + ByteSizes.text(LARGE_CONTAINER_BYTES / LIMIT_PER_WORKING_SET);
    }
}
