package dev.sluice.report;

import dev.sluice.type.Field;
import dev.sluice.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Logs the first rows of a job's bare query as a table. */
public final class LoggedRows implements Results {
    private static final int ROWS_LOGGED = 20;

    private final ByteArrayOutputStream table = new ByteArrayOutputStream();
    private final ResultPrinter printer = new ResultPrinter(ResultFormat.TABLE, table);
    private final String label;
    private int rowsLeft = ROWS_LOGGED;

    /** The log's line starts with the label. */
    public LoggedRows(String label) {
        this.label = label;
    }

    @Override
    public void fields(List<Field> fields) {
        printer.fields(fields);
    }

    @Override
    public void batch(Batch batch) {
        int count = Math.min(batch.size(), rowsLeft);
        rowsLeft -= count;
        if (count > 0) {
            printer.batch(new Batch(batch.columns(), count));
        }
    }

    @Override
    public void finish() {
        printer.finish();
        if (table.size() > 0) {
            LoggerFactory.getLogger(LoggedRows.class)
                    .info(
                            "{}First rows:\n{}",
                            label,
                            table.toString(StandardCharsets.UTF_8).stripTrailing());
        }
    }
}
