package dev.sluice.exec.write;

import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.CopyTarget.EncodedRun;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One partition's end of the target. Runs are encoded by any workers at once, and appended by their numbers. */
final class PartitionOutput {
    private final CopyTarget target;
    private final List<Value> key;
    private final Object appending = new Object();
    private final Map<Integer, EncodedRun> early = new HashMap<>();
    private CopyTarget.@Nullable Partition partition;
    private int nextNumber;

    PartitionOutput(CopyTarget target, List<Value> key) {
        this.target = target;
        this.key = key;
    }

    /** Encodes a run and releases its rows. Runs are numbered from 0. */
    void write(int number, List<Slice> slices) {
        EncodedRun encoded = partition().encode(new BufferedRun(slices));
        slices.forEach(Slice::release);
        inTurn(number, encoded);
    }

    /** Finishes the partition once this many runs are appended. */
    void finishAfter(int runs) {
        inTurn(runs, () -> partition().finish());
    }

    private synchronized CopyTarget.Partition partition() {
        if (partition == null) {
            partition = target.open(key);
        }
        return partition;
    }

    /** While an append waits for a slow upload, other workers stop here, so encoded runs cannot pile up. */
    private void inTurn(int number, EncodedRun step) {
        synchronized (appending) {
            early.put(number, step);
            for (EncodedRun next = early.remove(nextNumber); next != null; next = early.remove(nextNumber)) {
                next.append();
                nextNumber++;
            }
        }
    }
}
