package dev.sluice.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.dataset.Locations;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.publish.Published;
import dev.sluice.spi.ScanReport;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.statement.Outcome;
import dev.sluice.store.Store;
import dev.sluice.store.StoreStatistics;
import dev.sluice.store.StoredFile;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The JSON file of {@code --report}: the summary's fields, and the detail that has no room there. */
public final class Report {
    private Report() {}

    /** Refuses, before any work, a path that could never be written. */
    public static void checkPath(Store store, String path) {
        if (path.isEmpty() || Locations.namesFolder(path)) {
            throw SluiceException.usage("--report takes the path of a file");
        }
        if (!store.isRemote(path)) {
            store.create(Locations.canonical(path), new MemoryPool(Long.MAX_VALUE))
                    .close();
        }
    }

    public static StoredFile write(Account account, Store store, String path) {
        return SmallFiles.write(store, path, json(account) + "\n");
    }

    public static String json(Account account) {
        return Json.indentedObject(json -> {
            Summary.writeTotals(json, account, Integer.MAX_VALUE);
            writeRequests(json, account.s3);
            writeEngine(json, account.engine.get());
            writeSizing(json, account);
            if (account.values != null) {
                account.values.writeEntries(json);
            }
            writeStatements(json, account);
            writeChecks(json, account);
            writeOutputs(json, account);
        });
    }

    private static void writeRequests(JsonGenerator json, StoreStatistics s3) throws IOException {
        json.writeObjectFieldStart("s3_requests_by_kind");
        json.writeNumberField("list", s3.lists());
        json.writeNumberField("get", s3.gets());
        json.writeNumberField("head", s3.heads());
        json.writeNumberField("put", s3.puts());
        json.writeNumberField("copy", s3.copies());
        json.writeNumberField("delete", s3.deletes());
        json.writeEndObject();
    }

    private static void writeSizing(JsonGenerator json, Account account) throws IOException {
        Sizing sizing = account.sizing;
        json.writeObjectFieldStart("sizing");
        json.writeStringField("largest_operator", sizing.operator());
        json.writeNumberField("working_set_bytes", sizing.workingSetBytes());
        json.writeNumberField("spilled_bytes", account.spilledBytes);
        json.writeStringField("advice", sizing.way().name().toLowerCase(Locale.ROOT));
        json.writeStringField("message", sizing.message());
        json.writeEndObject();
    }

    private static void writeEngine(JsonGenerator json, Map<String, String> facts) throws IOException {
        if (!facts.isEmpty()) {
            json.writeObjectFieldStart("engine");
            for (Map.Entry<String, String> fact : facts.entrySet()) {
                json.writeStringField(fact.getKey(), fact.getValue());
            }
            json.writeEndObject();
        }
    }

    private static void writeStatements(JsonGenerator json, Account account) throws IOException {
        json.writeArrayFieldStart("steps");
        for (Account.Step step : account.steps) {
            Outcome outcome = step.outcome();
            json.writeStartObject();
            json.writeNumberField("line", step.line());
            json.writeStringField("status", outcome == null ? "failed" : "succeeded");
            json.writeNumberField("duration_ms", step.millis());
            if (outcome != null) {
                json.writeStringField("kind", outcome.kind().name().toLowerCase(Locale.ROOT));
                json.writeNumberField("rows", outcome.rows());
                writeInputs(json, outcome.scans());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeInputs(JsonGenerator json, List<ScanReport> scans) throws IOException {
        json.writeArrayFieldStart("inputs");
        for (ScanReport scan : scans) {
            ScanStatistics read = scan.statistics();
            json.writeStartObject();
            json.writeStringField("source", scan.description());
            json.writeNumberField("files_read", read.filesRead());
            json.writeNumberField("files_skipped", read.filesSkipped());
            json.writeNumberField("row_groups_read", read.rowGroupsRead());
            json.writeNumberField("row_groups_skipped", read.rowGroupsSkipped());
            json.writeNumberField("row_groups_skipped_by_bloom_filter", read.skippedByBloomFilter());
            json.writeNumberField("row_groups_skipped_by_dictionary", read.skippedByDictionary());
            json.writeNumberField("pages_skipped", read.pagesSkipped());
            json.writeNumberField("bytes_read", read.bytesRead());
            json.writeNumberField("bytes_skipped", read.bytesSkipped());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeChecks(JsonGenerator json, Account account) throws IOException {
        json.writeArrayFieldStart("checks");
        for (Account.Step step : account.checks()) {
            json.writeStartObject();
            json.writeNumberField("line", step.line());
            json.writeStringField("message", step.check());
            json.writeBooleanField("passed", step.outcome() != null);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeOutputs(JsonGenerator json, Account account) throws IOException {
        json.writeArrayFieldStart("outputs");
        for (Output output : account.outputs) {
            json.writeStartObject();
            Summary.writeTotals(json, output);
            writeFiles(json, "added", output.added());
            writeFiles(json, "removed", output.removed());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeFiles(JsonGenerator json, String field, List<Published.File> files) throws IOException {
        json.writeArrayFieldStart(field);
        for (Published.File file : files.stream()
                .sorted(Comparator.comparing(Published.File::path))
                .toList()) {
            json.writeStartObject();
            json.writeStringField("path", file.path());
            json.writeNumberField("bytes", file.bytes());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
