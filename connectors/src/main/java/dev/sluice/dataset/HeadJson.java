package dev.sluice.dataset;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.StoredFile;
import dev.sluice.store.Upload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** A head as bytes. Its paths are relative, so a head can name nothing outside its dataset, and can move with it. */
public final class HeadJson {
    private static final long FORMAT = 1;
    private static final JsonFactory JSON = new JsonFactory();

    private HeadJson() {}

    public static byte[] write(Head head, DatasetRoot root) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int rootLength = root.folder().length();
        int controlLength = root.controlFolder().length();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeStringField("phase", head.phase().name().toLowerCase(Locale.ROOT));
            json.writeNumberField("sequence", head.sequence());
            json.writeNumberField("commits", head.commits());
            json.writeStringField("nonce", head.nonce());
            json.writeStringField("attempt", head.change().attempt());
            json.writeStringField("run", head.change().run());
            json.writeArrayFieldStart("adds");
            for (StagedFile add : head.change().adds()) {
                json.writeStartObject();
                json.writeStringField("path", add.path().substring(rootLength));
                writeFile(json, "staged", add.stored(), controlLength);
                Upload upload = add.upload();
                if (upload != null) {
                    json.writeStringField("upload", upload.id());
                    json.writeStringField("tag", upload.tag());
                    json.writeStringField("parts", String.join(" ", upload.parts()));
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("removes");
            for (StoredFile remove : head.change().removes()) {
                json.writeStartObject();
                writeFile(json, "path", remove, rootLength);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeStringField("runs", String.join(" ", head.history().runs()));
            writeTimes(json, "adopted", "attempt", head.history().adopted(), 0);
            writeTimes(json, "withdrawn", "path", head.history().withdrawn(), rootLength);
            json.writeArrayFieldStart("recent");
            for (Trail.Touch touch : head.history().trail().touches()) {
                json.writeStartObject();
                json.writeNumberField("sequence", touch.sequence());
                json.writeStringField("folder", touch.folder().substring(rootLength));
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void writeTimes(
            JsonGenerator json, String array, String field, Map<String, Long> times, int folderLength)
            throws IOException {
        json.writeArrayFieldStart(array);
        for (Map.Entry<String, Long> entry : times.entrySet()) {
            json.writeStartObject();
            json.writeStringField(field, entry.getKey().substring(folderLength));
            json.writeNumberField("at", entry.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeFile(JsonGenerator json, String field, StoredFile file, int folderLength)
            throws IOException {
        json.writeStringField(field, file.path().substring(folderLength));
        json.writeNumberField("size", file.size());
        json.writeStringField("etag", file.etag());
    }

    static Head read(byte[] bytes, DatasetRoot root) {
        Entry head = new Entry();
        try (JsonParser json = JSON.createParser(bytes)) {
            json.nextToken();
            head.parse(json);
            if (head.number("format") != FORMAT) {
                throw SluiceException.usage(root.headPath() + " has format " + head.number("format")
                        + ", which this version of Sluice does not know; upgrade Sluice");
            }
            return new Head(
                    Head.Phase.valueOf(head.text("phase").toUpperCase(Locale.ROOT)),
                    head.number("sequence"),
                    head.number("commits"),
                    head.text("nonce"),
                    new Change(
                            head.attempt(),
                            head.text("run"),
                            head.list("adds", add -> add.stagedFile(root)),
                            head.list("removes", remove -> remove.file("path", root.folder()))),
                    new History(
                            Arrays.stream(head.text("runs").split(" "))
                                    .filter(run -> !run.isEmpty())
                                    .toList(),
                            head.times("adopted", Entry::attempt),
                            head.times("withdrawn", entry -> entry.path("path", root.folder())),
                            head.trail(root)));
        } catch (IOException | IllegalArgumentException e) {
            throw new SluiceException(
                    ErrorKind.DATA,
                    root.headPath() + " is damaged. While no job runs, check the files in " + root.folder()
                            + " and delete it",
                    e);
        }
    }

    /** An object of scalars and of arrays of such objects. Fields that it does not expect are passed over. */
    private static final class Entry {
        private final Map<String, String> scalars = new HashMap<>();
        private final Map<String, List<Entry>> arrays = new HashMap<>();

        void parse(JsonParser json) throws IOException {
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                if (json.nextToken() != JsonToken.START_ARRAY) {
                    scalars.put(name, json.getText());
                    json.skipChildren();
                    continue;
                }
                List<Entry> entries = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    if (json.currentToken() == JsonToken.START_OBJECT) {
                        entries.add(new Entry());
                        entries.getLast().parse(json);
                    }
                    json.skipChildren();
                }
                arrays.put(name, entries);
            }
        }

        String text(String name) {
            return field(scalars, name);
        }

        long number(String name) {
            return Long.parseLong(text(name));
        }

        <T> List<T> list(String name, Function<Entry, T> read) {
            return field(arrays, name).stream().map(read).toList();
        }

        Map<String, Long> times(String name, Function<Entry, String> key) {
            Map<String, Long> times = new LinkedHashMap<>();
            field(arrays, name).forEach(entry -> times.put(key.apply(entry), entry.number("at")));
            return times;
        }

        /** A head need not have one. */
        Trail trail(DatasetRoot root) {
            return new Trail(arrays.getOrDefault("recent", List.of()).stream()
                    .map(touch -> new Trail.Touch(touch.number("sequence"), root.folder() + touch.text("folder")))
                    .toList());
        }

        /** It becomes part of a path. */
        String attempt() {
            if (!text("attempt").chars().allMatch(HexFormat::isHexDigit)) {
                throw new IllegalArgumentException("Not an attempt");
            }
            return text("attempt");
        }

        String path(String name, String folder) {
            String relative = text(name);
            if (relative.isEmpty() || Locations.segments(relative).contains("..")) {
                throw new IllegalArgumentException("Not a path in the dataset: " + relative);
            }
            return folder + relative;
        }

        StagedFile stagedFile(DatasetRoot root) {
            String path = path("path", root.folder());
            Upload upload = scalars.containsKey("upload")
                    ? new Upload(
                            path,
                            text("upload"),
                            text("tag"),
                            List.of(text("parts").split(" ")))
                    : null;
            return new StagedFile(path, file("staged", root.controlFolder()), upload);
        }

        StoredFile file(String name, String folder) {
            return new StoredFile(path(name, folder), number("size"), text("etag"));
        }

        private static <T> T field(Map<String, T> fields, String name) {
            T value = fields.get(name);
            if (value == null) {
                throw new IllegalArgumentException("No field " + name);
            }
            return value;
        }
    }
}
