package dev.sluice.exec;

import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReport;
import dev.sluice.spi.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What the plans of one statement did. */
public final class Measurements {
    private final List<Supplier<ScanReport>> scans = new ArrayList<>();

    /** In the order of the plan. */
    public List<ScanReport> scans() {
        return scans.stream().map(Supplier::get).toList();
    }

    void addScan(Table table, Scan scan) {
        scans.add(() -> new ScanReport(table.description(), scan.statistics()));
    }
}
