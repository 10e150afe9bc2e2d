package dev.sluice.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.publish.Published;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one line of JSON that ends a job's standard output. It stays under the 4 KB that Kubernetes keeps of a message. */
public final class Summary {
    private static final int MAX_BYTES = 4000;
    private static final int MAX_OUTPUTS_LISTED = 8;
    private static final int MAX_TEXT_CHARS = 1024;

    private Summary() {}

    public static void print(Account account) {
        String line = line(account, MAX_OUTPUTS_LISTED, MAX_TEXT_CHARS);
        for (int share = 2; line.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES; share *= 2) {
            line = line(account, MAX_OUTPUTS_LISTED / share, MAX_TEXT_CHARS / share);
        }
        System.out.println(line);
    }

    private static String line(Account account, int maxOutputs, int maxChars) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(line)) {
            json.writeStartObject();
            writeTotals(json, account, maxChars);
            json.writeArrayFieldStart("outputs");
            for (Published output : account.outputs.subList(0, Math.min(account.outputs.size(), maxOutputs))) {
                json.writeStartObject();
                writeTotals(json, output);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toString();
    }

    static void writeTotals(JsonGenerator json, Account account, int maxChars) throws IOException {
        json.writeStringField("status", account.error == null ? "succeeded" : "failed");
        json.writeNumberField("exit_code", account.exitCode());
        writeIfPresent(json, "error", account.error, maxChars);
        writeIfPresent(json, "run_id", account.runId, maxChars);
        writeIfPresent(json, "report", account.reportPath, maxChars);
        if (account.dryRun) {
            json.writeBooleanField("dry_run", true);
        }
        List<Account.Step> done =
                account.steps.stream().filter(step -> step.outcome() != null).toList();
        json.writeNumberField("duration_ms", account.millis);
        json.writeNumberField("statements", done.size());
        json.writeNumberField(
                "checks_passed",
                account.dryRun
                        ? 0
                        : done.stream().filter(step -> step.check() != null).count());
        json.writeNumberField(
                "rows_published",
                account.outputs.stream().mapToLong(Published::rows).sum());
        json.writeNumberField(
                "files_published",
                account.outputs.stream()
                        .mapToLong(output -> output.added().size())
                        .sum());
        json.writeNumberField(
                "outputs_skipped",
                account.outputs.stream().filter(Published::skipped).count());
        json.writeNumberField("peak_data_bytes", account.peakBytes);
        json.writeNumberField("spilled_bytes", account.spilledBytes);
        json.writeNumberField("s3_requests", account.s3.requests());
        json.writeNumberField("s3_retries", account.s3.retries());
        json.writeNumberField("s3_bytes_read", account.s3.bytesRead());
        json.writeNumberField("s3_bytes_written", account.s3.bytesWritten());
    }

    static void writeTotals(JsonGenerator json, Published output) throws IOException {
        json.writeStringField("destination", output.destination());
        json.writeNumberField("rows", output.rows());
        json.writeNumberField("files", output.added().size());
        json.writeNumberField("bytes", Published.bytesOf(output.added()));
        json.writeNumberField("files_removed", output.removed().size());
        json.writeBooleanField("skipped", output.skipped());
    }

    private static void writeIfPresent(JsonGenerator json, String field, @Nullable String text, int maxChars)
            throws IOException {
        if (text != null) {
            json.writeStringField(field, text.length() > maxChars ? text.substring(0, maxChars) + "..." : text);
        }
    }
}
