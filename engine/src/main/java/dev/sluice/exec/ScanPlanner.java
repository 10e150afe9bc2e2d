package dev.sluice.exec;

import static java.util.Objects.requireNonNull;

import dev.sluice.estimate.Estimator;
import dev.sluice.evaluate.PartitionConditions;
import dev.sluice.exec.stream.ScanSource;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.TableColumn;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Opens a table scan with its filters handed to the connector for pruning. */
final class ScanPlanner {
    private ScanPlanner() {}

    static Flow plan(Plan.TableScan node, Estimator estimator, QueryScope scope, boolean pruning) {
        Set<Symbol> used = new LinkedHashSet<>();
        node.filters().forEach(filter -> used.addAll(filter.symbols()));
        used.addAll(node.outputs());
        List<Symbol> columns = List.copyOf(used);
        List<Integer> indexes = columns.stream()
                .map(symbol -> requireNonNull(node.columns().get(symbol)))
                .toList();

        ScanFilters filters = new ScanFilters(node.filters(), columns);
        Map<Symbol, ScanFilters.Origin> origins = new HashMap<>();

        Map<Symbol, Integer> keyPlaces = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            TableColumn column = node.table().columns().get(indexes.get(i));
            origins.put(columns.get(i), new ScanFilters.Origin(filters, i, column.partitionKey()));
            if (column.partitionKey()) {

                keyPlaces.put(columns.get(i), i);
            }
        }
        ScanRequest request = pruning
                ? new ScanRequest(indexes, PartitionConditions.of(node), filters)
                : new ScanRequest(indexes, PartitionFilter.ALL, BoundsFilter.ALL);
        Scan scan = node.table().scan(request, scope.resources());
        scope.onClose(scan::close);
        scope.measurements().addScan(node.table(), scan, estimator.rowsRead(node));

        Flow flow = new Flow(
                new ScanSource(scan, columns, node.filters(), filters::rowFilters, node.outputs()),
                scan,
                List.of(),
                node.outputs(),
                true);
        flow.setPartitionKeys(keyPlaces);
        flow.setOrigins(pruning ? origins : Map.of());
        flow.releaseAfterRun(scan::close);
        return flow;
    }
}
