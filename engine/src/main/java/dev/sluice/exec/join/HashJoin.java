package dev.sluice.exec.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.exec.pipeline.Pipeline;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Source;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.plan.Symbol;
import dev.sluice.spool.HashPartitions;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A join: {@link #build()} takes one side whole, and then the other passes through this transform. If the build side
 * turns out too large for memory, the probe side is put aside too, and all output comes as the remainder.
 */
public final class HashJoin implements Transform, AutoCloseable {
    /** A table leaves this share of the budget to the scans, aggregates and writers of its pipeline. */
    private static final double SHARE_LEFT_TO_OTHERS = 0.45;

    /** However many tables are alive, a small one is worth loading. */
    private static final int ALWAYS_AFFORDABLE_SHARE = 64;

    /** Of what is free, for the tables of all workers' partitions together. */
    private static final double PARTITION_TABLES_SHARE = 0.3;

    private static final int MIN_ROWS_FOR_THREADS = 1 << 16;

    private final JoinSpec spec;
    private final MemoryAccount memory;
    private final RowSpool buildRows;
    private final List<KeyFilter> filters = new ArrayList<>();
    private final int workers;
    private final AtomicLong spooledBytes = new AtomicLong();

    /** The keys of the rows that went straight into partitions, for the filters. */
    private final RowSpool splitKeys;

    private boolean keepMorsels;
    private @Nullable JoinTable table;
    private @Nullable PartitionedJoin partitioned;

    public HashJoin(JoinSpec spec, MemoryAccount memory, int workers) {
        this.spec = spec;
        this.workers = workers;
        splitKeys = new RowSpool(spec.build().types().subList(0, spec.keyCount()), memory);
        this.memory = memory;
        buildRows = new RowSpool(spec.build().types(), memory);
    }

    /** A filter that will know which values one key has on the build side, once that is complete. */
    public KeyFilter filterOn(int key) {
        filters.add(new KeyFilter(
                key, spec.build().layout().get(key).type(), spec.nullsMatch().get(key)));
        return filters.getLast();
    }

    public Sink build() {
        return new Sink() {
            @Override
            public Receiver newReceiver() {
                return new Collecting();
            }

            @Override
            public void finish(Workers threads) {
                load(threads);
            }
        };
    }

    private long affordableBytes() {
        MemoryPool pool = memory.pool();
        return Math.max(
                pool.limit() / ALWAYS_AFFORDABLE_SHARE,
                pool.available() - (long) (SHARE_LEFT_TO_OTHERS * (double) pool.limit()));
    }

    private synchronized PartitionedJoin partitioned(int minPartitions) {
        if (partitioned == null) {
            long tableBytes =
                    (long) (PARTITION_TABLES_SHARE * (double) memory.pool().available() / workers) + 1;
            partitioned = new PartitionedJoin(
                    keepMorsels ? withGroupColumn() : spec, buildRows, minPartitions, tableBytes, 0, memory);
        }
        return partitioned;
    }

    private void load(Workers threads) {
        JoinTable.Tasks tasks =
                buildRows.rows() + splitKeys.rows() < MIN_ROWS_FOR_THREADS ? JoinTable.Tasks.IN_TURN : threads::forEach;
        if (partitioned == null) {
            tasks.run(filters.size(), i -> filters.get(i).learn(buildRows, memory));
            long affordable = affordableBytes();
            long maxBytes = buildRows.rows() <= Batch.MAX_ROWS && buildRows.bytes() < affordable
                    ? MemoryAccount.NO_CAP
                    : affordable;
            table = JoinTable.tryLoad(spec, JoinTable.Slice.allOf(buildRows), memory, maxBytes, tasks)
                    .orElse(null);
            if (table == null) {
                partitioned(2 * workers).addBuildRows(buildRows);
            }
        } else {
            // Some workers had finished before the split began.
            Collecting rest = new Collecting();
            rest.own.takeAll(buildRows);
            rest.startSplitting();
            rest.finish();
            tasks.run(filters.size(), i -> filters.get(i).learn(splitKeys, memory));
        }
        buildRows.clear();
        splitKeys.clear();
    }

    /** One worker's build rows: in a spool, or straight into partitions once even their encoded size is too much. */
    private final class Collecting implements Receiver {
        private final RowSpool own = new RowSpool(buildRows.types(), memory);
        private final RowSpool ownKeys = new RowSpool(splitKeys.types(), memory);
        private HashPartitions.@Nullable Writer splitter;

        @Override
        public void accept(Batch batch) {
            if (splitter != null) {
                splitter.add(batch);
                if (!filters.isEmpty()) {
                    ownKeys.append(new Batch(Arrays.copyOf(batch.columns(), spec.keyCount()), batch.size()));
                }
                return;
            }
            long before = own.bytes();
            own.append(batch);
            if (spooledBytes.addAndGet(own.bytes() - before) > affordableBytes() && !spec.needsKeysOnly()) {
                startSplitting();
            }
        }

        void startSplitting() {
            splitter = partitioned(1 << HashPartitions.MAX_BITS).newBuildWriter();
            try (SpoolReader reader = new SpoolReader(own.types(), memory)) {
                reader.drain(own, this::accept);
            }
        }

        @Override
        public void finish() {
            if (splitter != null) {
                splitter.flush();
            }
            synchronized (HashJoin.this) {
                buildRows.takeAll(own);
                splitKeys.takeAll(ownKeys);
            }
        }
    }

    /** The probe side gains the group as its last column, and the output as its first. */
    private JoinSpec withGroupColumn() {
        Symbol group = new Symbol("morsel", MorselRegrouping.GROUP_TYPE);
        JoinSide probe = new JoinSide(
                Stream.concat(spec.probe().layout().stream(), Stream.of(group)).toList(),
                spec.probe().alone());
        return new JoinSpec(
                spec.build(),
                probe,
                spec.nullsMatch(),
                spec.conditions(),
                spec.givesPairs(),
                Stream.concat(Stream.of(group), spec.outputs().stream()).toList());
    }

    @Override
    public void keepMorselsWhole() {
        keepMorsels = true;
    }

    @Override
    public Receiver attach(Receiver next) {
        if (partitioned != null) {
            return new PuttingAside(partitioned.newProbeWriter(), keepMorsels, next);
        }
        JoinProbe probe = new JoinProbe(spec, requireNonNull(table), next::accept);
        return new Relay(next) {
            @Override
            public void accept(Batch batch) {
                probe.join(batch);
            }
        };
    }

    @Override
    public Optional<Source> remainder(Workers threads) {
        if (partitioned == null) {
            return spec.build().tracksMatches()
                    ? Optional.of(new BuildSideRows(spec, requireNonNull(table)))
                    : Optional.empty();
        }
        if (!keepMorsels) {
            return Optional.of(partitioned);
        }
        MorselRegrouping regrouped =
                new MorselRegrouping(Symbol.typesOf(withGroupColumn().outputs()), memory);
        new Pipeline(partitioned, List.of(), regrouped).run(threads);
        return Optional.of(regrouped);
    }

    @Override
    public void close() {
        if (table != null) {
            table.close();
        }
        table = null;
        partitioned = null;
        filters.forEach(KeyFilter::free);
        memory.close();
    }

    private static final class PuttingAside extends Relay {
        private final HashPartitions.Writer writer;
        private final boolean addsGroup;
        private Vector group = MorselRegrouping.groupOf(0);

        PuttingAside(HashPartitions.Writer writer, boolean addsGroup, Receiver next) {
            super(next);
            this.writer = writer;
            this.addsGroup = addsGroup;
        }

        @Override
        public void beginMorsel(int number) {
            group = MorselRegrouping.groupOf(number);
            next.beginMorsel(number);
        }

        @Override
        public void accept(Batch batch) {
            Vector[] columns = Arrays.copyOf(batch.columns(), batch.columns().length + (addsGroup ? 1 : 0));
            if (addsGroup) {
                columns[columns.length - 1] = group;
            }
            writer.add(new Batch(columns, batch.size()));
        }

        @Override
        public void finish() {
            writer.flush();
            next.finish();
        }
    }
}
