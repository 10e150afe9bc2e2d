package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.function.Casts;
import dev.sluice.spi.AttachCall;
import dev.sluice.spi.Connector;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Database;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SecretCall;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Serves {@code lake('name')} and paths as empty tables that are partitioned by three days, and records what it is asked.
 */
public final class FakeConnector implements Connector {
    private static final List<String> DAYS = List.of("2026-05-07", "2026-05-08", "2026-05-09");
    private static final List<TableColumn> COLUMNS = List.of(
            new TableColumn("id", Type.INTEGER, false, null),
            new TableColumn("k", Type.BIGINT, false, null),
            new TableColumn("s", Type.VARCHAR, false, null),
            new TableColumn("ts", Type.TIMESTAMP, false, null),
            new TableColumn("dt", Type.DATE, true, null));

    /** By table name, the days that its hint allowed. */
    public final Map<String, List<String>> hintedDays = new ConcurrentHashMap<>();

    public final List<TableCall> tableCalls = new CopyOnWriteArrayList<>();
    public final List<CopyCall> copies = new ArrayList<>();
    public final List<SecretCall> secrets = new ArrayList<>();

    /** What happened to the targets of COPY: rows appended, "finish" with its count, and "close". */
    public final List<String> targetEvents = new CopyOnWriteArrayList<>();

    public Runnable duringOpen = () -> {};

    public Function<AttachCall, Database> databases;

    @Override
    public Database attach(AttachCall call, Resources resources) {
        return databases == null ? Connector.super.attach(call, resources) : databases.apply(call);
    }

    @Override
    public Optional<Table> open(TableCall call, PartitionFilter hint, Resources resources) {
        tableCalls.add(call);
        return call.function().equals("lake")
                ? Optional.of(openPath(call.arguments().getFirst().text(), hint, resources))
                : Optional.empty();
    }

    @Override
    public Table openPath(String path, PartitionFilter hint, Resources resources) {
        duringOpen.run();
        List<List<Value>> partitions = DAYS.stream()
                .map(day -> List.of(Casts.cast(Value.ofText(day), Type.DATE)))
                .toList();
        List<Boolean> matches = hint.mayMatch(List.of(new Field("dt", Type.DATE)), partitions);
        hintedDays.put(
                path,
                DAYS.stream().filter(day -> matches.get(DAYS.indexOf(day))).toList());
        List<TableColumn> columns = new ArrayList<>(COLUMNS);
        if (path.equals("odd")) {
            columns.add(new TableColumn("shape", Type.NULL, false, "The column shape is a GEOMETRY"));
        }
        return new EmptyTable(path, columns);
    }

    @Override
    public CopyTarget copyTo(CopyCall call, Resources resources) {
        copies.add(call);
        return new Target(call);
    }

    @Override
    public void createSecret(SecretCall call) {
        secrets.add(call);
    }

    private record EmptyTable(String description, List<TableColumn> columns) implements Table, Scan, ScanReader {
        @Override
        public Scan scan(ScanRequest request, Resources resources) {
            assertThat(request.columns()).allMatch(column -> columns.get(column).refusal() == null);
            return this;
        }

        @Override
        public TableStatistics statistics(PartitionFilter partitions) {
            return TableStatistics.ofRows(0);
        }

        @Override
        public ScanReader newReader() {
            return this;
        }

        @Override
        public int nextMorsel() {
            return NO_MORSEL;
        }

        @Override
        public int nextBatch() {
            return 0;
        }

        @Override
        public Vector read(int column, int[] rows, int count) {
            throw new AssertionError("There are no rows");
        }
    }

    private final class Target implements CopyTarget, CopyTarget.Partition {
        private final CopyCall call;

        Target(CopyCall call) {
            this.call = call;
        }

        @Override
        public String description() {
            return call.destination();
        }

        @Override
        public List<Integer> partitionColumns() {
            return List.of();
        }

        @Override
        public List<Integer> writtenColumns() {
            return IntStream.range(0, call.columns().size()).boxed().toList();
        }

        @Override
        public int runRows() {
            return 100_000;
        }

        @Override
        public long runBytes() {
            return Long.MAX_VALUE;
        }

        @Override
        public Partition open(List<Value> key) {
            return this;
        }

        @Override
        public EncodedRun encode(Run run) {
            String event = "append " + run.rows();
            return () -> targetEvents.add(event);
        }

        @Override
        public void finish() {}

        @Override
        public void finish(long rows) {
            targetEvents.add("finish " + rows);
        }

        @Override
        public void close() {
            targetEvents.add("close");
        }
    }
}
