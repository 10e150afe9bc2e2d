package dev.sluice.connector;

import dev.sluice.spi.CopyTarget;
import dev.sluice.type.Value;
import java.util.List;

/** The target of a COPY that is not to run: in a dry run, or when an earlier try of the run has published it. */
final class NoTarget implements CopyTarget {
    private final String description;

    NoTarget(String description) {
        this.description = description;
    }

    @Override
    public boolean takesRows() {
        return false;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public List<Integer> partitionColumns() {
        return List.of();
    }

    @Override
    public List<Integer> writtenColumns() {
        return List.of();
    }

    @Override
    public int runRows() {
        return 0;
    }

    @Override
    public long runBytes() {
        return 0;
    }

    @Override
    public Partition open(List<Value> key) {
        throw new IllegalStateException("Rows for " + description + ", which takes none");
    }

    @Override
    public void finish(long rows) {}

    @Override
    public void close() {}
}
