package dev.sluice.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.publish.Published;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The one line of JSON that ends a job's standard output. It stays under the 4 KB that Kubernetes keeps of a message. */
public final class Summary {
    private static final int MAX_BYTES = 4000;
    private static final int MAX_OUTPUTS_LISTED = 8;
    private static final int MAX_TEXT_CHARS = 1024;

    private static final int MAX_RANGES_LISTED = 256;

    private Summary() {}

    public static String line(Account account) {
        String line = line(account, MAX_OUTPUTS_LISTED, MAX_TEXT_CHARS, ValueOutcomes.Detail.ALL, Integer.MAX_VALUE);
        for (int share = 1; line.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES; share *= 2) {
            line = line(
                    account,
                    MAX_OUTPUTS_LISTED / share,
                    MAX_TEXT_CHARS / share,
                    ValueOutcomes.Detail.RANGES,
                    MAX_RANGES_LISTED / share / share);
        }
        return line;
    }

    private static String line(
            Account account, int maxOutputs, int maxChars, ValueOutcomes.Detail detail, int maxValues) {
        return Json.object(json -> {
            writeTotals(json, account, maxChars);
            if (account.values != null) {
                account.values.writeLists(json, detail, maxValues);
            }
            json.writeArrayFieldStart("outputs");
            for (Output output : account.outputs.subList(0, Math.min(account.outputs.size(), maxOutputs))) {
                json.writeStartObject();
                writeTotals(json, output);
                json.writeEndObject();
            }
            json.writeEndArray();
        });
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
        if (account.values != null) {
            account.values.writeTotals(json, maxChars);
        }
        Totals published = Totals.of(account.outputs);
        json.writeNumberField("duration_ms", account.millis);
        json.writeNumberField("statements", account.statements);
        json.writeNumberField("checks_passed", account.checksPassed());
        json.writeNumberField("rows_published", published.rows());
        json.writeNumberField("files_published", published.files());
        json.writeNumberField("outputs_skipped", account.outputsSkipped);
        json.writeNumberField("peak_data_bytes", account.peakBytes);
        json.writeNumberField("spilled_bytes", account.spilledBytes);
        json.writeNumberField("s3_requests", account.s3.requests());
        json.writeNumberField("s3_retries", account.s3.retries());
        json.writeNumberField("s3_bytes_read", account.s3.bytesRead());
        json.writeNumberField("s3_bytes_written", account.s3.bytesWritten());
    }

    static void writeTotals(JsonGenerator json, Output output) throws IOException {
        json.writeStringField("destination", output.destination());
        json.writeNumberField("rows", output.rows());
        json.writeNumberField("files", output.files());
        json.writeNumberField("bytes", output.bytes());
        json.writeNumberField("files_removed", output.filesRemoved());
        json.writeBooleanField("skipped", output.skipped());
        Published.InLake inLake = output.inLake();
        if (inLake != null) {
            json.writeNumberField("snapshot", inLake.snapshot());
            json.writeNumberField("rows_deleted", inLake.rowsDeleted());
        }
    }

    private static void writeIfPresent(JsonGenerator json, String field, @Nullable String text, int maxChars)
            throws IOException {
        if (text != null) {
            json.writeStringField(field, cut(text, maxChars));
        }
    }

    /** Never between the halves of a surrogate pair, which could then not be encoded. */
    public static String cut(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(maxChars)) ? maxChars - 1 : maxChars) + "...";
    }
}
