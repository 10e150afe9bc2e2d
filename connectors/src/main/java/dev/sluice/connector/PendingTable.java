package dev.sluice.connector;

import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.vector.Vector;
import java.util.List;

/** The columns that a COPY's output would have, without rows. */
public final class PendingTable implements Table {
    private final String pattern;
    private final List<TableColumn> columns;

    PendingTable(String pattern, List<TableColumn> columns) {
        this.pattern = pattern;
        this.columns = columns;
    }

    @Override
    public String description() {
        return "this job's output at '" + pattern + "'";
    }

    @Override
    public boolean isFilledByJob() {
        return true;
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public TableStatistics statistics(PartitionFilter partitions) {
        return TableStatistics.ofRows(0);
    }

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        return () -> new ScanReader() {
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
                throw new IllegalStateException("There is no batch");
            }
        };
    }
}
