package dev.sluice.function.cast;

import dev.sluice.codegen.Cast;
import dev.sluice.error.SluiceException;
import dev.sluice.function.BoundCall;
import dev.sluice.function.Casts;
import dev.sluice.function.Coercion;
import dev.sluice.function.ScalarFunction;
import dev.sluice.function.kernel.TextCursor;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Casts of lists, structs and maps, part by part, and their text forms. They go by way of single values. */
public final class NestedCasts {
    private static final String NESTED = "LIST STRUCT MAP";
    private static final String NEEDS_QUOTES = "\"'(),:=[\\]{}";

    private NestedCasts() {}

    public static BoundCall byParts(BoundCall call) {
        Type from = call.parameter(0);
        Type to = call.returnType();
        if (!Coercion.haveSameShape(from, to)) {
            throw SluiceException.unsupported("A cast from " + from + " to " + to);
        }
        boolean canFail = false;
        for (int i = 0; i < to.fields().size(); i++) {
            ScalarFunction part = Casts.between(
                    from.fields().get(i).type(), to.fields().get(i).type(), call.nullOnError());
            canFail |= part.traits().canFail();
        }
        return call.failingOnlyIf(canFail);
    }

    /** What to cast to, and how. */
    record Target(BoundCall call) {
        Value castPart(Value part, int index) {
            Type whole = call.returnType();
            Type type =
                    whole.fields().get(whole.id() == TypeId.STRUCT ? index : 0).type();
            return call.nullOnError() ? Casts.tryCast(part, type) : Casts.cast(part, type);
        }
    }

    @Cast(from = NESTED, to = NESTED, rule = "byParts")
    static Value toNested(Value value, Target target) {
        List<Value> parts = new ArrayList<>();
        for (Value part : value.children()) {
            parts.add(target.castPart(part, parts.size()));
        }
        return Value.ofChildren(target.call.returnType(), parts);
    }

    @Cast(from = NESTED, to = "VARCHAR")
    static Value toText(Value value) {
        List<String> parts = new ArrayList<>();
        for (Value part : value.children()) {
            parts.add(
                    switch (value.type().id()) {
                        case MAP ->
                            partText(part.children().get(0)) + "="
                                    + partText(part.children().get(1));
                        case STRUCT ->
                            quoted(value.type().fields().get(parts.size()).name()) + ": " + partText(part);
                        default -> partText(part);
                    });
        }
        String joined = String.join(", ", parts);
        return Value.ofText(value.type().id() == TypeId.LIST ? "[" + joined + "]" : "{" + joined + "}");
    }

    /** Quotes what could be mistaken for punctuation, padding or NULL. */
    private static String partText(Value part) {
        String text = Casts.text(part);
        if (part.isNull() || part.type().isNested()) {
            return text;
        }
        boolean plain = !text.isEmpty()
                && !TextCursor.isSpace(text.charAt(0))
                && !TextCursor.isSpace(text.charAt(text.length() - 1))
                && !text.equalsIgnoreCase("null")
                && text.chars().noneMatch(c -> NEEDS_QUOTES.indexOf(c) >= 0);
        return plain ? text : quoted(text);
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
