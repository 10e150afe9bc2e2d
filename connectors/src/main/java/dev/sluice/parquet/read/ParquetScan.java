package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.store.Store;
import dev.sluice.type.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands out a dataset's row groups as morsels or, when asked to keep them together, its partitions. */
final class ParquetScan implements Scan {
    /** Whole partitions are morsels only if the largest is at most this share of one worker's part. */
    private static final double MAX_PARTITION_SHARE = 0.5;

    /** A morsel's number and its row groups, of which the supplier gives null after the last. */
    record Morsel(int number, Supplier<@Nullable RowGroupPlan> rowGroups) {}

    private final List<PlannedFile> files;

    private final FilePlanner planner;
    private final Fetcher fetcher;
    private final int workers;
    private final RowGroupQueue allRowGroups;
    private final ScanCounters counters = new ScanCounters();
    private final ReentrantLock claiming = new ReentrantLock();
    private @Nullable List<List<PlannedFile>> partitions;
    private final AtomicBoolean started = new AtomicBoolean();
    private final AtomicInteger readers = new AtomicInteger();
    private int claimed;
    private volatile boolean allClaimed;

    ParquetScan(List<DataFile> files, FilePlanner planner, Store store, Resources resources) {
        this.planner = planner;
        fetcher = new Fetcher(store, resources);
        workers = resources.threads();
        this.files = files.stream()
                .map(file -> new PlannedFile(file, planner, fetcher))
                .toList();
        allRowGroups = new RowGroupQueue(this.files, counters);
    }

    @Override
    public boolean keepTogether(List<Integer> partitionKeys) {
        List<Integer> indexes =
                partitionKeys.stream().map(planner.matcher()::keyIndex).toList();
        Map<List<Value>, List<PlannedFile>> groups = new LinkedHashMap<>();
        for (PlannedFile file : files) {
            groups.computeIfAbsent(
                            indexes.stream().map(file.file().partition()::get).toList(), _ -> new ArrayList<>())
                    .add(file);
        }
        long largest =
                groups.values().stream().mapToLong(ParquetScan::bytesOf).max().orElse(0);
        if (workers > 1 && largest > MAX_PARTITION_SHARE * bytesOf(files) / workers) {
            return false;
        }
        partitions = List.copyOf(groups.values());
        return true;
    }

    private static long bytesOf(List<PlannedFile> files) {
        return files.stream().mapToLong(file -> file.file().stored().size()).sum();
    }

    @Override
    public void start() {
        if (planner.bounds().awaitsPartitionValues() || started.getAndSet(true)) {
            return;
        }
        // Local files come from the operating system's cache or its own read-ahead, and are best read by the worker.
        List<PlannedFile> remote = inReadingOrder().stream()
                .filter(file -> fetcher.isRemote(file.file()))
                .toList();
        if (!remote.isEmpty()) {
            fetcher.spawn(new ReadAhead(remote, fetcher.footersAhead(planner.footerBytes()), fetcher));
        }
    }

    /** With a partition each, the workers go through as many partitions side by side. */
    private List<PlannedFile> inReadingOrder() {
        if (partitions == null) {
            return files;
        }
        List<PlannedFile> order = new ArrayList<>();
        Iterator<List<PlannedFile>> waiting = partitions.iterator();
        Deque<Iterator<PlannedFile>> open = new ArrayDeque<>();
        while (order.size() < files.size()) {
            Iterator<PlannedFile> next =
                    open.size() < workers && waiting.hasNext() ? waiting.next().iterator() : open.removeFirst();
            order.add(next.next());
            if (next.hasNext()) {
                open.addLast(next);
            }
        }
        return order;
    }

    @Override
    public ScanReader newReader() {
        start();
        // Workers beyond those that the budget affords get no morsel.
        return new ParquetScanReader(
                readers.getAndIncrement() < workers ? this::claim : () -> null, planner.matcher(), fetcher);
    }

    /** Its holder may be reading a footer, so a worker reads the next ones rather than wait. */
    private void lockClaiming() {
        while (!claiming.tryLock()) {
            if (partitions != null || !allRowGroups.planAhead(workers)) {
                claiming.lock();
                return;
            }
        }
    }

    private @Nullable Morsel claim() {
        lockClaiming();
        try {
            if (partitions != null) {
                return claimed == partitions.size()
                        ? null
                        : new Morsel(claimed, new RowGroupQueue(partitions.get(claimed++), counters)::next);
            }
            RowGroupPlan rowGroup = allRowGroups.next();
            allClaimed = rowGroup == null;
            return rowGroup == null ? null : new Morsel(claimed++, new ArrayDeque<>(List.of(rowGroup))::poll);
        } finally {
            claiming.unlock();
        }
    }

    /** How many row groups were morsels, once all are claimed. */
    OptionalInt morsels() {
        return allClaimed ? OptionalInt.of(claimed) : OptionalInt.empty();
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.of(counters.fractionOf(files.size()));
    }

    @Override
    public ScanStatistics statistics() {
        return counters.outOf(files.size(), bytesOf(files));
    }

    @Override
    public void close() {
        fetcher.close();
    }
}
