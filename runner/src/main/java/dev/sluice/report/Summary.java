package dev.sluice.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.memory.MemoryPool;
import dev.sluice.publish.Published;
import dev.sluice.statement.Outcome;
import dev.sluice.store.StoreStatistics;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one line of JSON that ends a job's standard output. It stays under the 4 KB that Kubernetes keeps of a message. */
public final class Summary {
    private static final int MAX_OUTPUTS_LISTED = 8;
    private static final int MAX_ERROR_CHARS = 1000;

    private final long started = System.nanoTime();
    private final List<Published> outputs = new ArrayList<>();
    private StoreStatistics s3 = StoreStatistics.NONE;
    private int statements;
    private int checks;
    private long peakBytes;
    private long spilledBytes;

    public void countStatement(Outcome outcome) {
        statements++;
        checks += outcome.kind() == Outcome.Kind.ASSERT ? 1 : 0;
    }

    public void add(Published output) {
        outputs.add(output);
    }

    public void setUsage(MemoryPool memory, StoreStatistics statistics) {
        peakBytes = memory.peak();
        spilledBytes = memory.spillSpace().written();
        s3 = statistics;
    }

    public void print(int exitCode, @Nullable String error) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(line)) {
            json.writeStartObject();
            json.writeStringField("status", error == null ? "succeeded" : "failed");
            json.writeNumberField("exit_code", exitCode);
            if (error != null) {
                json.writeStringField(
                        "error",
                        error.length() > MAX_ERROR_CHARS ? error.substring(0, MAX_ERROR_CHARS) + "..." : error);
            }
            json.writeNumberField("duration_ms", (System.nanoTime() - started) / 1_000_000);
            json.writeNumberField("statements", statements);
            json.writeNumberField("checks_passed", checks);
            json.writeNumberField(
                    "rows_published",
                    outputs.stream().mapToLong(Published::rows).sum());
            json.writeNumberField(
                    "files_published",
                    outputs.stream().mapToLong(Published::files).sum());
            writeOutputs(json);
            json.writeNumberField("peak_data_bytes", peakBytes);
            json.writeNumberField("spilled_bytes", spilledBytes);
            json.writeNumberField("s3_requests", s3.requests());
            json.writeNumberField("s3_retries", s3.retries());
            json.writeNumberField("s3_bytes_read", s3.bytesRead());
            json.writeNumberField("s3_bytes_written", s3.bytesWritten());
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        System.out.println(line);
    }

    private void writeOutputs(JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("outputs");
        for (Published output : outputs.subList(0, Math.min(outputs.size(), MAX_OUTPUTS_LISTED))) {
            json.writeStartObject();
            json.writeStringField("destination", output.destination());
            json.writeNumberField("rows", output.rows());
            json.writeNumberField("files", output.files());
            json.writeNumberField("bytes", output.bytes());
            json.writeNumberField("files_removed", output.filesRemoved());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
