package dev.sluice.sql;

/**
 * A word, literal or sign of a script.
 *
 * @param text as written, but for a string or a quoted name its content, and for an error its message
 * @param key what the grammar matches: a word in lower case or a symbol, and empty for anything else
 */
record Token(Kind kind, String text, String key, int start, int end) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        HEX_STRING,
        NUMBER,
        PARAMETER,
        SYMBOL,
        /** Text that is no token. It fails only the statement that holds it. */
        ERROR,
        END
    }
}
