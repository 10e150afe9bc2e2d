package dev.sluice.function.cast;

import dev.sluice.codegen.Cast;
import dev.sluice.function.kernel.BytesOut;
import dev.sluice.function.kernel.Outcome;
import java.util.HexFormat;

/** The text form of a BLOB: printable ASCII as it is, and other bytes like {@code \x0A}. */
final class BlobCasts {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int ESCAPE_LENGTH = 4;

    private BlobCasts() {}

    @Cast(from = "BLOB", to = "VARCHAR")
    static void toText(byte[] blob, int start, int length, BytesOut out) {
        for (int at = start; at < start + length; at++) {
            byte c = blob[at];
            if (c >= ' ' && c <= '~' && c != '\\' && c != '\'' && c != '"') {
                out.appendByte(c);
            } else {
                out.appendAscii("\\x");
                out.appendByte(HEX.toHighHexDigit(c));
                out.appendByte(HEX.toLowHexDigit(c));
            }
        }
    }

    @Cast(from = "VARCHAR", to = "BLOB", canFail = true)
    static void fromText(byte[] text, int start, int length, Outcome outcome, BytesOut out) {
        int end = start + length;
        for (int at = start; at < end; ) {
            if (text[at] >= 0 && text[at] != '\\') {
                out.appendByte(text[at++]);
            } else if (isEscape(text, at, end)) {
                out.appendByte(HexFormat.fromHexDigit(text[at + 2]) << 4 | HexFormat.fromHexDigit(text[at + 3]));
                at += ESCAPE_LENGTH;
            } else {
                outcome.fail("a backslash or a byte outside ASCII must be written like \\x5C");
                return;
            }
        }
    }

    private static boolean isEscape(byte[] text, int at, int end) {
        return end - at >= ESCAPE_LENGTH
                && text[at] == '\\'
                && text[at + 1] == 'x'
                && HexFormat.isHexDigit(text[at + 2])
                && HexFormat.isHexDigit(text[at + 3]);
    }
}
