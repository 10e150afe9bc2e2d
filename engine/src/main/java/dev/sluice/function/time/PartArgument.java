package dev.sluice.function.time;

import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import dev.sluice.function.BoundCall;
import dev.sluice.type.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link DatePart} that a call's first argument names. A constant is looked up once, and a column when it changes. */
final class PartArgument {
    private final boolean constant;
    private byte @Nullable [] name;
    private DatePart part = DatePart.DAY;

    PartArgument(BoundCall call) {
        Value given = call.constant(0);
        constant = given != null;
        if (given != null) {
            part = lookUp(given.text());
        }
    }

    DatePart get(byte[] text, int start, int length) {
        if (!constant && (name == null || !Arrays.equals(name, 0, name.length, text, start, start + length))) {
            part = lookUp(new String(text, start, length, StandardCharsets.UTF_8));
            name = Arrays.copyOfRange(text, start, start + length);
        }
        return part;
    }

    static DatePart lookUp(String name) {
        DatePart part = DatePart.named(name);
        if (part == null) {
            List<String> known =
                    Stream.of(DatePart.values()).map(DatePart::toString).toList();
            throw SluiceException.usage("'" + name + "' is not a date part" + Suggestions.forName(name, known));
        }
        return part;
    }

    /** The call's constant part, if it has one. */
    static @Nullable DatePart constant(BoundCall call) {
        Value given = call.constant(0);
        return given == null ? null : lookUp(given.text());
    }
}
