package dev.sluice.orchestrator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.report.Account;
import dev.sluice.report.Json;
import dev.sluice.report.Output;
import dev.sluice.report.Summary;
import dev.sluice.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A job's outcome as Dagster's messages. Their fields become keyword arguments in Python, so each is there, even if null.
 *
 * @param destinations by asset key; an asset without one stands for all outputs
 */
record PipesEvents(Account account, List<String> assets, Map<String, String> destinations) {
    /** Keeps a message well under the 16 KB at which container runtimes split a line. */
    private static final int MAX_TEXT_CHARS = 1024;

    List<String> materializations() {
        List<String> messages = new ArrayList<>();
        for (String asset : assets) {
            String destination = destinations.get(asset);
            List<Output> outputs = account.outputs().stream()
                    .filter(output ->
                            destination == null || folder(output.destination()).equals(folder(destination)))
                    .toList();
            // Dagster would take a backfill's materialization for all of the step's partitions.
            boolean isDoneAnyway = destination != null
                    && !outputs.isEmpty()
                    && account.values().isEmpty();
            if (account.error().isEmpty() || isDoneAnyway) {
                if (destination != null && outputs.isEmpty()) {
                    messages.add(
                            warning("No COPY wrote to " + destination + ", which --dagster-asset gives for " + asset));
                }
                messages.add(materialization(asset, outputs));
            }
        }
        return messages;
    }

    private static String folder(String path) {
        return path.endsWith("/") ? path : path + "/";
    }

    private static String warning(String text) {
        return PipesChannel.message("log", json -> {
            json.writeStringField("message", cut(text));
            json.writeStringField("level", "WARNING");
        });
    }

    private String materialization(String asset, List<Output> outputs) {
        Totals totals = Totals.of(outputs);
        return PipesChannel.message("report_asset_materialization", json -> {
            json.writeStringField("asset_key", asset);
            json.writeNullField("data_version");
            json.writeObjectFieldStart("metadata");
            writeText(
                    json,
                    "destination",
                    outputs.stream().map(Output::destination).collect(Collectors.joining(", ")));
            writeNumber(json, "rows", totals.rows());
            writeNumber(json, "files", totals.files());
            writeNumber(json, "bytes", totals.bytes());
            writeNumber(json, "duration_ms", account.millis());
            writeEntry(json, "summary", "json", value -> value.writeRawValue(Summary.line(account)));
            json.writeEndObject();
        });
    }

    /** Dagster takes one result for a name, so ASSERTs that share one are a single check, which the last of them decides. */
    List<String> checks() {
        Map<String, String> byName = new LinkedHashMap<>();
        List<Account.Step> checks = account.checks();
        for (int i = 0; i < checks.size(); i++) {
            Account.Step step = checks.get(i);
            String message = requireNonNull(step.check());
            Optional<String> named = assets.stream()
                    .filter(asset -> message.startsWith(asset + ":"))
                    .findFirst();
            String asset = named.orElse(assets.getFirst());
            String name = checkName(
                    message.substring(named.map(key -> key.length() + 1).orElse(0)), i + 1);
            byName.put(asset + ":" + name, check(asset, name, step));
        }
        return List.copyOf(byName.values());
    }

    private static String checkName(String message, int number) {
        String name =
                message.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_").replaceAll("^_|_$", "");
        return name.isEmpty() ? "check_" + number : name;
    }

    private String check(String asset, String name, Account.Step step) {
        return PipesChannel.message("report_asset_check", json -> {
            json.writeStringField("asset_key", asset);
            json.writeStringField("check_name", name);
            json.writeBooleanField("passed", step.outcome() != null);
            json.writeStringField("severity", "ERROR");
            json.writeObjectFieldStart("metadata");
            writeNumber(json, "line", step.line());
            if (step.outcome() == null) {
                writeText(json, "error", account.error().orElse(""));
            }
            json.writeEndObject();
        });
    }

    static String closed(Account account) {
        return PipesChannel.message("closed", json -> {
            if (account.error().isPresent()) {
                json.writeObjectFieldStart("exception");
                json.writeStringField("message", cut(account.error().get()));
                json.writeArrayFieldStart("stack");
                json.writeEndArray();
                json.writeStringField("name", "SluiceError");
                json.writeNullField("cause");
                json.writeNullField("context");
                json.writeEndObject();
            }
        });
    }

    private static void writeNumber(JsonGenerator json, String name, long number) throws IOException {
        writeEntry(json, name, "int", value -> value.writeNumber(number));
    }

    private static void writeText(JsonGenerator json, String name, String text) throws IOException {
        writeEntry(json, name, "text", value -> value.writeString(cut(text)));
    }

    private static void writeEntry(JsonGenerator json, String name, String type, Json.Fields value) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeFieldName("raw_value");
        value.write(json);
        json.writeStringField("type", type);
        json.writeEndObject();
    }

    private static String cut(String text) {
        return Summary.cut(text, MAX_TEXT_CHARS);
    }
}
