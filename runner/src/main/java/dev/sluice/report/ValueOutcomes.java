package dev.sluice.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.each.Each;
import dev.sluice.each.Shard;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How each value of a backfill ended, in the order of the values. */
public final class ValueOutcomes {
    /** An error is in the log whole, and thousands of values may have one. */
    private static final int MAX_ERROR_CHARS = 600;

    private final Each each;
    private final List<String> values;
    private final List<Entry> ended = new ArrayList<>();

    /** A value that was stopped has published nothing, and counts as not run. */
    public enum Status {
        SUCCEEDED,
        /** Every destination had committed it under this run id. */
        SKIPPED,
        FAILED,
        NOT_RUN;

        public String text() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One value. Only one that failed has an exit code other than 0, and an error. */
    public record Entry(
            String value,
            Status status,
            int exitCode,
            @Nullable String error,
            long millis,
            long rows,
            long files) {}

    /** How the summary lists values. */
    enum Detail {
        ALL,
        /** Neighbours with one outcome as {@code first..last}. */
        RANGES
    }

    ValueOutcomes(Each each) {
        this.each = each;
        values = each.ownValues();
    }

    public Shard shard() {
        return each.shard();
    }

    /** For the next value. */
    void add(Account run) {
        Totals published = Totals.of(run.outputs());
        ended.add(new Entry(
                values.get(ended.size()),
                run.error().isPresent() ? Status.FAILED : run.isSkipped() ? Status.SKIPPED : Status.SUCCEEDED,
                run.exitCode(),
                run.error().map(error -> Summary.cut(error, MAX_ERROR_CHARS)).orElse(null),
                run.millis(),
                published.rows(),
                published.files()));
    }

    public List<Entry> entries() {
        return Stream.concat(
                        ended.stream(),
                        values.stream()
                                .skip(ended.size())
                                .map(value -> new Entry(value, Status.NOT_RUN, 0, null, 0, 0, 0)))
                .toList();
    }

    public long count(Status status) {
        return entries().stream().filter(entry -> entry.status == status).count();
    }

    void writeTotals(JsonGenerator json, int maxChars) throws IOException {
        json.writeStringField("each", Summary.cut(each.name(), maxChars));
        if (!each.shard().equals(Shard.WHOLE)) {
            json.writeStringField("shard", each.shard().toString());
        }
        for (Status status : Status.values()) {
            json.writeNumberField("values_" + status.text(), count(status));
        }
    }

    /** For the summary: the values by outcome, up to {@code maxItems} of each. */
    void writeLists(JsonGenerator json, Detail detail, int maxItems) throws IOException {
        List<Entry> entries = entries();
        boolean isCut = false;
        json.writeObjectFieldStart("values");
        for (Status status : Status.values()) {
            List<String> items = items(entries, status, detail);
            json.writeArrayFieldStart(status.text());
            for (String item : items.subList(0, Math.min(items.size(), maxItems))) {
                json.writeString(item);
            }
            json.writeEndArray();
            isCut |= items.size() > maxItems;
        }
        json.writeEndObject();
        if (isCut || detail == Detail.RANGES) {
            json.writeStringField("values_abridged", isCut ? "cut" : "ranges");
        }
    }

    private static List<String> items(List<Entry> entries, Status status, Detail detail) {
        List<String> items = new ArrayList<>();
        for (int first = 0, last; first < entries.size(); first = last + 1) {
            Entry entry = entries.get(first);
            last = first;
            while (detail == Detail.RANGES
                    && last + 1 < entries.size()
                    && entries.get(last + 1).status == entry.status) {
                last++;
            }
            if (entry.status == status) {
                items.add(first == last ? entry.value : entry.value + ".." + entries.get(last).value);
            }
        }
        return items;
    }

    /** For the report. */
    void writeEntries(JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("values");
        for (Entry entry : entries()) {
            json.writeStartObject();
            json.writeStringField("value", entry.value);
            json.writeStringField("status", entry.status.text());
            if (entry.error != null) {
                json.writeNumberField("exit_code", entry.exitCode);
                json.writeStringField("error", entry.error);
            }
            json.writeNumberField("duration_ms", entry.millis);
            json.writeNumberField("rows_published", entry.rows);
            json.writeNumberField("files_published", entry.files);
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
