package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A folder named {@code key=value}.
 *
 * @param key without escapes
 * @param escaped the value as the name spells it
 */
public record HiveSegment(String key, String escaped) {
    private static final String NULL_MARKER = "__HIVE_DEFAULT_PARTITION__";

    public static Optional<HiveSegment> parse(String name) {
        int equals = name.indexOf('=');
        if (equals <= 0 || equals != name.lastIndexOf('=')) {
            return Optional.empty();
        }
        return Optional.of(new HiveSegment(unescape(name.substring(0, equals)), name.substring(equals + 1)));
    }

    /** The keys among a path's folders, outermost first. Of two with one name the outer counts, as in DuckDB. */
    static Map<String, HiveSegment> allIn(String path) {
        Map<String, HiveSegment> segments = new LinkedHashMap<>();
        for (String name : Locations.segments(path.substring(0, path.lastIndexOf('/') + 1))) {
            parse(name).ifPresent(segment -> segments.putIfAbsent(segment.key, segment));
        }
        return segments;
    }

    /** The value of a key, in any letter case, among a path's folders; empty if it is not there, or not of this type. */
    public static Optional<Value> valueIn(String path, String key, Type type) {
        return allIn(path).values().stream()
                .filter(segment -> segment.key.equalsIgnoreCase(key))
                .findFirst()
                .flatMap(segment -> segment.as(type));
    }

    public static HiveSegment of(String key, Value value) {
        if (value.isNull()) {
            return new HiveSegment(key, NULL_MARKER);
        }
        HiveSegment plain = new HiveSegment(key, escape(Casts.text(value)));
        return plain.mayBeNull() ? new HiveSegment(key, escapeFirst(plain.escaped)) : plain;
    }

    /** The folder's name. */
    public String name() {
        return (key.startsWith(".") ? escapeFirst(escape(key)) : escape(key)) + "=" + escaped;
    }

    /** Whether it is NULL for every type but text. DuckDB 1.x wrote NULL as the bare word. */
    boolean mayBeNull() {
        return escaped.equals(NULL_MARKER) || escaped.equalsIgnoreCase("NULL");
    }

    String text() {
        return unescape(escaped);
    }

    /** The value in this type; empty if it has none, or only a rounded one. */
    public Optional<Value> as(Type type) {
        if (type.id() == TypeId.VARCHAR) {
            return Optional.of(escaped.equals(NULL_MARKER) ? Value.ofNull(type) : Value.ofText(text()));
        }
        if (mayBeNull()) {
            return Optional.of(Value.ofNull(type));
        }
        try {
            Value text = Value.ofText(text());
            Value value = Casts.cast(text, type);
            return isExact(text, value) ? Optional.of(value) : Optional.empty();
        } catch (SluiceException | NumberFormatException notOfThisType) {
            return Optional.empty();
        }
    }

    private static boolean isExact(Value text, Value value) {
        Type type = value.type();
        if (type.isInteger() || type.id() == TypeId.DECIMAL) {
            return new BigDecimal(text.text()).compareTo(new BigDecimal(value.integer(), type.scale())) == 0;
        }
        boolean mayHaveLostTime = type.id() == TypeId.DATE && text.text().contains(":");
        return !mayHaveLostTime || Casts.cast(text, Type.TIMESTAMP).equals(Casts.cast(value, Type.TIMESTAMP));
    }

    /** Leaves the characters that DuckDB leaves, so that both name a partition alike. */
    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    private static String escapeFirst(String ascii) {
        return "%" + HexFormat.of().withUpperCase().toHexDigits((byte) ascii.charAt(0)) + ascii.substring(1);
    }

    /** Unlike in a web form, {@code +} and a {@code %} without two hex digits stand for themselves. */
    private static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        int at = 0;
        while (at < bytes.length) {
            if (bytes[at] == '%'
                    && at + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[at + 1])
                    && HexFormat.isHexDigit(bytes[at + 2])) {
                plain.write(HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2]));
                at += 3;
            } else {
                plain.write(bytes[at++]);
            }
        }
        return plain.toString(StandardCharsets.UTF_8);
    }
}
