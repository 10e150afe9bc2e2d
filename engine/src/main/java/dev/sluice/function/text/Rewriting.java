package dev.sluice.function.text;

import dev.sluice.codegen.Scalar;
import dev.sluice.function.kernel.BytesOut;
import dev.sluice.function.kernel.Families;
import java.nio.charset.StandardCharsets;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Functions that make one string into another. */
final class Rewriting {
    private static final String UNARY = "VARCHAR -> VARCHAR";
    private static final int CASE_BIT = 'a' - 'A';

    private Rewriting() {}

    @Scalar(name = "lower", alias = "lcase", signature = UNARY)
    static void lower(byte[] text, int start, int length, BytesOut out) {
        changeCase(text, start, start + length, false, out);
    }

    @Scalar(name = "upper", alias = "ucase", signature = UNARY)
    static void upper(byte[] text, int start, int length, BytesOut out) {
        changeCase(text, start, start + length, true, out);
    }

    /** Maps each code point to one other, whatever its neighbours or the language. */
    private static void changeCase(byte[] text, int start, int end, boolean toUpper, BytesOut out) {
        int firstChanged = toUpper ? 'a' : 'A';
        for (int at = start; at < end; ) {
            if (text[at] >= 0) {
                int c = text[at++];
                out.appendByte((char) (c - firstChanged) < 26 ? c ^ CASE_BIT : c);
            } else {
                int next = Utf8.next(text, at, end);
                int codePoint = Utf8.decode(text, at, next);
                Utf8.encode(toUpper ? upperCase(codePoint) : Character.toLowerCase(codePoint), out);
                at = next;
            }
        }
    }

    private static int upperCase(int codePoint) {
        return codePoint == 'ß' ? 'ẞ' : Character.toUpperCase(codePoint);
    }

    @Scalar(name = "replace", signature = "VARCHAR, VARCHAR, VARCHAR -> VARCHAR")
    static void replace(
            byte[] text,
            int start,
            int length,
            byte[] old,
            int oldStart,
            int oldLength,
            byte[] fresh,
            int freshStart,
            int freshLength,
            BytesOut out) {
        int end = start + length;
        int at = start;
        while (oldLength > 0) {
            int found = Utf8.find(text, at, end, old, oldStart, oldLength);
            if (found == Utf8.NOT_FOUND) {
                break;
            }
            out.append(text, at, found - at);
            out.append(fresh, freshStart, freshLength);
            at = found + oldLength;
        }
        out.append(text, at, end - at);
    }

    /** Parts text into what readers see as characters, such as a letter with its accents. */
    static final class Graphemes {
        final Pattern pattern = Pattern.compile("\\X");
    }

    @Scalar(name = "reverse", signature = UNARY)
    static void reverse(byte[] text, int start, int length, Graphemes graphemes, BytesOut out) {
        if (Utf8.count(text, start, start + length) == length) {
            for (int at = start + length - 1; at >= start; at--) {
                out.appendByte(text[at]);
            }
            return;
        }
        String whole = new String(text, start, length, StandardCharsets.UTF_8);
        for (MatchResult grapheme :
                graphemes.pattern.matcher(whole).results().toList().reversed()) {
            out.append(grapheme.group().getBytes(StandardCharsets.UTF_8));
        }
    }

    /** A digest and room for its result. */
    static final class Md5 {
        private final MessageDigest digest;
        private final byte[] hash;

        Md5() {
            try {
                digest = MessageDigest.getInstance("MD5");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
            hash = new byte[digest.getDigestLength()];
        }

        byte[] of(byte[] data, int start, int length) {
            digest.update(data, start, length);
            try {
                digest.digest(hash, 0, hash.length);
            } catch (DigestException e) {
                throw new IllegalStateException(e);
            }
            return hash;
        }
    }

    @Scalar(name = "md5", signature = "T -> VARCHAR", each = Families.STRINGS)
    static void md5(byte[] data, int start, int length, Md5 md5, BytesOut out) {
        for (byte b : md5.of(data, start, length)) {
            out.appendByte(HexFormat.of().toHighHexDigit(b));
            out.appendByte(HexFormat.of().toLowHexDigit(b));
        }
    }
}
