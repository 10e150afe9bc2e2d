package dev.sluice.report;

import static java.util.Objects.requireNonNull;

import dev.sluice.statement.ResultHandler;
import dev.sluice.type.Field;
import dev.sluice.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the rows that one statement gives, if it gives any. */
public final class ResultPrinter implements ResultHandler {
    private final ResultFormat format;
    private final OutputStream out;
    private long rowsLeft;
    private Runnable beforeRows = () -> {};
    private @Nullable RowWriter writer;

    private ResultPrinter(ResultFormat format, OutputStream out, long maxRows) {
        this.format = format;
        this.out = out;
        rowsLeft = maxRows;
    }

    public static ResultPrinter toStandardOutput(ResultFormat format) {
        return new ResultPrinter(format, StandardStreams.output(), Long.MAX_VALUE);
    }

    /** A table on standard error, for the log of a job. */
    public static ResultPrinter firstRows(long count) {
        return new ResultPrinter(ResultFormat.TABLE, System.err, count);
    }

    /** For clearing what else is on the terminal. */
    public void beforeRows(Runnable action) {
        beforeRows = action;
    }

    @Override
    public void fields(List<Field> fields) {
        try {
            writer = format.open(fields, out);
        } catch (IOException e) {
            throw StandardStreams.cannotWrite(e);
        }
    }

    @Override
    public void batch(Batch batch) {
        int count = (int) Math.min(batch.size(), rowsLeft);
        rowsLeft -= count;
        try {
            if (count > 0) {
                beforeRows.run();
                requireNonNull(writer).write(new Batch(batch.columns(), count));
            }
        } catch (IOException e) {
            throw StandardStreams.cannotWrite(e);
        }
    }

    public void finish() {
        try {
            if (writer != null) {
                writer.finish();
                out.flush();
            }
        } catch (IOException e) {
            throw StandardStreams.cannotWrite(e);
        }
    }
}
