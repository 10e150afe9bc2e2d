package dev.sluice.exec.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.exec.pipeline.Pipeline;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.exec.sort.MorselSort;
import dev.sluice.exec.sort.SortColumn;
import dev.sluice.exec.sort.SortSink;
import dev.sluice.exec.sort.SortSpec;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first rows of each partition and moves little: whole rows are only spooled as they come. Their keys are
 * sorted with each row's address, the losers are marked, and the spools are read again past the marks. Rows thus keep
 * their order and their morsels.
 */
public final class FirstRows extends NumberedSource implements Sink {
    /** An address is a morsel's number and then this many bits for the row within it. */
    private static final int ROW_BITS = 38;

    private final List<Type> types;
    private final long count;
    private final MemoryAccount memory;
    private final int[] keyColumns;
    private final SortSpec keySpec;
    private final SortSink keySort;
    private final Map<Integer, MarkedRows> morsels = new ConcurrentHashMap<>();

    public FirstRows(Plan.FirstRows node, int threads, MemoryAccount memory) {
        this.memory = memory;
        count = node.count();
        List<Symbol> layout = node.outputs();
        types = Symbol.typesOf(layout);
        List<Symbol> keys = node.keys();
        keyColumns = Symbol.indexesIn(layout, keys);
        List<Type> keyTypes = new ArrayList<>(Symbol.typesOf(keys));
        keyTypes.add(Type.BIGINT);
        List<Integer> partition = node.partition().stream().map(keys::indexOf).toList();
        keySpec = SortSpec.grouping(keyTypes, partition, SortColumn.of(node.order(), keys), threads, memory);
        keySort = new SortSink(keySpec);
    }

    @Override
    public Receiver newReceiver() {
        return new Spooler(keySort.newReceiver());
    }

    @Override
    public void finish(Workers workers) {
        keySort.finish(workers);
        new Pipeline(keySort, List.of(), Marker::new).run(workers);
        keySort.clear();
    }

    @Override
    protected int morselCount() {
        return morsels.size();
    }

    @Override
    protected MorselReader newMorselReader() {
        SpoolReader reader = new SpoolReader(types, memory);
        BatchSelector selector = new BatchSelector(types.size());
        return (morsel, consumer) -> requireNonNull(morsels.get(morsel)).drain(reader, selector, consumer);
    }

    /** The same in place of sink and source, for input in which no partition spans morsels. */
    public Transform morselByMorsel() {
        return next -> new Relay(next) {
            private final Receiver spooler = new Spooler(new MorselSort(keySpec).attach(new Marker()));
            private final MorselReader reader = newMorselReader();
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
                spooler.beginMorsel(number);
                next.beginMorsel(number);
            }

            @Override
            public void accept(Batch batch) {
                spooler.accept(batch);
            }

            @Override
            public void endMorsel() {
                spooler.endMorsel();
                reader.read(morsel, next::accept);
                morsels.remove(morsel);
                next.endMorsel();
            }
        };
    }

    /** Keeps the rows, and passes on their keys and addresses. */
    private final class Spooler extends Relay {
        private final Vector[] keys = new Vector[keyColumns.length + 1];
        private final WordVector addresses = new WordVector(Type.BIGINT, Batch.MAX_ROWS);
        private MarkedRows rows = new MarkedRows(types, memory);
        private long nextAddress;

        Spooler(Receiver next) {
            super(next);
            keys[keyColumns.length] = addresses;
        }

        @Override
        public void beginMorsel(int number) {
            rows = new MarkedRows(types, memory);
            morsels.put(number, rows);
            nextAddress = (long) number << ROW_BITS;
            next.beginMorsel(number);
        }

        @Override
        public void accept(Batch batch) {
            rows.append(batch);
            for (int i = 0; i < batch.size(); i++) {
                addresses.words()[i] = nextAddress++;
            }
            next.accept(batch.pick(keyColumns, keys));
        }

        @Override
        public void endMorsel() {
            rows.seal();
            next.endMorsel();
        }
    }

    /** Takes the sorted keys, and marks the rows that come too late in their partition. */
    private final class Marker implements Receiver {
        private final KeyChanges partitions =
                new KeyChanges(keySpec.types(), keySpec.keys().subList(0, keySpec.groupKeys()));
        private long place;
        private int lastMorsel;
        private @Nullable MarkedRows lastRows;

        @Override
        public void beginMorsel(int number) {
            partitions.reset();
        }

        @Override
        public void accept(Batch batch) {
            boolean[] newPartition = partitions.find(batch);
            Vector addresses = batch.column(keyColumns.length);
            long[] words = ((WordVector) addresses.values()).words();
            int[] ids = addresses.ids();
            for (int i = 0; i < batch.size(); i++) {
                place = newPartition[i] ? 0 : place + 1;
                if (place >= count) {
                    rowsOf((int) (words[ids[i]] >>> ROW_BITS)).drop(words[ids[i]] & ((1L << ROW_BITS) - 1));
                }
            }
        }

        private MarkedRows rowsOf(int morsel) {
            if (lastRows == null || morsel != lastMorsel) {
                lastMorsel = morsel;
                lastRows = requireNonNull(morsels.get(morsel));
            }
            return lastRows;
        }
    }
}
