package dev.sluice.error;

/** A place in SQL text: {@code offset} counts chars from the start of {@code script}. */
public record SqlPosition(String script, int offset) {
    public int line() {
        return 1 + linesSince(0);
    }

    /** The line breaks between an earlier offset and this place. */
    public int linesSince(int earlier) {
        return (int)
                script.substring(earlier, offset).chars().filter(c -> c == '\n').count();
    }

    public int column() {
        return offset - script.lastIndexOf('\n', offset - 1);
    }

    /** Leaves the script out, since it may hold secrets. */
    @Override
    public String toString() {
        return "line " + line() + ", column " + column();
    }
}
