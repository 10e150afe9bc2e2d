package dev.sluice.connector;

import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.type.Field;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The columns that a COPY's output would have, without rows. */
final class PendingTable implements Table {
    private final String pattern;
    private final Map<String, TableColumn> columnsByName = new LinkedHashMap<>();

    PendingTable(String pattern, List<Field> stored, List<Field> keys) {
        this.pattern = pattern;
        stored.forEach(field -> add(field, false));
        keys.stream().sorted(Comparator.comparing(Field::name)).forEach(key -> add(key, true));
    }

    private void add(Field field, boolean isKey) {
        columnsByName.put(
                field.name().toLowerCase(Locale.ROOT), new TableColumn(field.name(), field.type(), isKey, null));
    }

    @Override
    public String description() {
        return "this job's output at '" + pattern + "'";
    }

    @Override
    public List<TableColumn> columns() {
        return List.copyOf(columnsByName.values());
    }

    @Override
    public TableStatistics statistics(PartitionFilter partitions) {
        return TableStatistics.ofRows(0);
    }

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        return () -> {
            throw new IllegalStateException("A dry run reads no rows");
        };
    }
}
