package dev.sluice.function.text;

import dev.sluice.error.SluiceException;
import dev.sluice.function.BoundCall;
import dev.sluice.function.kernel.BytesOut;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.BytesVector;
import java.nio.charset.StandardCharsets;

/**
 * A LIKE pattern as the segments between its percent signs. The first is matched at the start, the last at the end, and
 * each other where it first fits. That never needs a second try, so time is at most text length times pattern length.
 */
final class LikePattern {
    static final int NO_ESCAPE = Integer.MIN_VALUE;

    /** Stands for an underscore in a segment. UTF-8 never has this byte. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    private final boolean ignoresCase;
    private final BytesVector lowered = new BytesVector(Type.VARCHAR, 1);
    private final BytesOut loweredOut = new BytesOut();
    private boolean constant;
    private byte[] bytes = {};

    /** Segment {@code i} runs from {@code bounds[i]} to {@code bounds[i + 1]}. */
    private int[] bounds = new int[2];

    private int segments;
    private boolean hasUnderscore;

    LikePattern(BoundCall call) {
        ignoresCase = call.name().startsWith("ilike");
        Value source = call.constant(1);
        Value escape = call.parameterTypes().size() > 2 ? call.constant(2) : Value.ofText("");
        if (source != null && escape != null) {
            prepare(source.bytes(), 0, source.bytes().length, escape(escape.bytes(), 0, escape.bytes().length));
            constant = true;
        }
    }

    static int escape(byte[] text, int start, int length) {
        if (length > 1) {
            String given = new String(text, start, length, StandardCharsets.UTF_8);
            throw SluiceException.usage(
                    "The ESCAPE of a LIKE must be one ASCII character or empty, not '" + given + "'");
        }
        return length == 0 ? NO_ESCAPE : text[start];
    }

    /** Makes this the row's pattern, unless it is the same for all rows. */
    void prepare(byte[] source, int start, int length, int escape) {
        if (!constant) {
            compile(source, start, start + length, escape);
        }
    }

    private void compile(byte[] source, int start, int end, int escape) {
        lowered.reset();
        loweredOut.open(lowered);
        segments = 0;
        hasUnderscore = false;
        if (bounds.length < end - start + 2) {
            bounds = new int[2 * (end - start + 1)];
        }
        for (int at = start, next; at < end; at = next) {
            boolean escaped = source[at] == escape;
            int first = escaped ? at + 1 : at;
            if (first == end) {
                String given = new String(source, start, end - start, StandardCharsets.UTF_8);
                throw SluiceException.usage("The LIKE pattern '" + given + "' ends with its escape character");
            }
            next = Utf8.next(source, first, end);
            if (!escaped && source[at] == '%') {
                bounds[++segments] = loweredOut.length();
            } else if (!escaped && source[at] == '_') {
                hasUnderscore = true;
                loweredOut.appendByte(ANY_CHARACTER);
            } else if (ignoresCase) {
                Rewriting.lower(source, first, next - first, loweredOut);
            } else {
                loweredOut.append(source, first, next - first);
            }
        }
        int size = loweredOut.length();
        bounds[++segments] = size;
        bytes = bytes.length < size ? new byte[2 * size] : bytes;
        System.arraycopy(lowered.data(), 0, bytes, 0, size);
    }

    boolean matches(byte[] text, int start, int length) {
        if (!ignoresCase) {
            return matchesExactly(text, start, start + length);
        }
        lowered.reset();
        loweredOut.open(lowered);
        Rewriting.lower(text, start, length, loweredOut);
        return matchesExactly(lowered.data(), 0, loweredOut.length());
    }

    private boolean matchesExactly(byte[] text, int start, int end) {
        int at = matchAt(0, text, start, end);
        if (segments == 1) {
            return at == end;
        }
        for (int segment = 1; segment < segments - 1 && at != Utf8.NOT_FOUND; segment++) {
            at = matchFirst(segment, text, at, end);
        }
        return at != Utf8.NOT_FOUND && matchesEnd(segments - 1, text, at, end);
    }

    /** Where the segment ends if it matches right here. */
    private int matchAt(int segment, byte[] text, int from, int end) {
        int at = from;
        for (int i = bounds[segment]; i < bounds[segment + 1]; i++) {
            if (at == end || (bytes[i] != text[at] && bytes[i] != ANY_CHARACTER)) {
                return Utf8.NOT_FOUND;
            }
            at = bytes[i] == ANY_CHARACTER ? Utf8.next(text, at, end) : at + 1;
        }
        return at;
    }

    /** Where the segment's first match ends. */
    private int matchFirst(int segment, byte[] text, int from, int end) {
        if (!hasUnderscore) {
            int length = bounds[segment + 1] - bounds[segment];
            int found = Utf8.find(text, from, end, bytes, bounds[segment], length);
            return found == Utf8.NOT_FOUND ? found : found + length;
        }
        int matched = matchAt(segment, text, from, end);
        for (int at = from; matched == Utf8.NOT_FOUND && at < end; ) {
            at = Utf8.next(text, at, end);
            matched = matchAt(segment, text, at, end);
        }
        return matched;
    }

    private boolean matchesEnd(int segment, byte[] text, int from, int end) {
        int at = end;
        for (int i = bounds[segment + 1] - 1; i >= bounds[segment]; i--) {
            if (at == from || (bytes[i] != text[at - 1] && bytes[i] != ANY_CHARACTER)) {
                return false;
            }
            at = bytes[i] == ANY_CHARACTER ? Utf8.previous(text, from, at) : at - 1;
        }
        return true;
    }
}
