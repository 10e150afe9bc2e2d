package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import java.util.List;
import java.util.regex.Pattern;

/** Renders an error with its place in the SQL text, without ever showing a credential. */
public final class ErrorText {
    private static final int CHARS_EACH_SIDE = 80;

    /** Enough to make a statement suspect when it does not parse, and so could be anything. */
    private static final Pattern HINTS_AT_SECRET =
            Pattern.compile("(?i)secret|key_id|session_token|\\bs3_|\\battach\\b|ducklake:|password");

    /** For what a sound statement holds in a comment or a string. */
    private static final Pattern SPELLS_SECRET =
            Pattern.compile("(?i)create\\s[\\w\\s]{0,30}secret|(secret|key_id|session_token)\\s*['(]|set\\s+s3_"
                    + "|attach\\s[\\w\\s]{0,30}'|ducklake:postgres|'[^']{0,200}password=|postgres(ql)?://");

    private static final Pattern STARTS_AFRESH = Pattern.compile(
            "(?i)(select|from|with|copy|create|drop|set|pragma|explain|assert|insert|update|delete|merge|alter)\\s");

    private ErrorText() {}

    /** The message; and if the error has a place, its line and column and the SQL there with a caret beneath. */
    public static String of(SluiceException error) {
        SqlPosition position = error.position();
        String message = String.valueOf(error.getMessage());
        return position == null ? message : message + "\n  at " + position + excerpt(position);
    }

    /** Whether SQL must not be stored. What does not parse could be anything, such as the rest of a secret after a stray semicolon. */
    public static boolean couldHoldSecret(String sql) {
        return HINTS_AT_SECRET.matcher(sql).find()
                || !Script.parse(sql).statements().stream().allMatch(ScriptStatement::isWellFormed);
    }

    private static String excerpt(SqlPosition position) {
        String script = position.script();
        boolean suspect = false;
        List<ScriptStatement> statements = Script.parse(script).statements();
        for (ScriptStatement statement : statements) {
            int start = statement.position().offset();
            // A stray quote or semicolon spills a secret into the statements after it, which then do not parse either.
            suspect = statement.isWellFormed()
                    ? holdsSecret(statement.tree())
                    : (suspect
                                    && !STARTS_AFRESH
                                            .matcher(script)
                                            .region(start, statement.end())
                                            .lookingAt())
                            || HINTS_AT_SECRET
                                    .matcher(script)
                                    .region(start, statement.end())
                                    .find();
            if (position.offset() < statement.end() || statement.equals(statements.getLast())) {
                return suspect ? withheld() : line(position, start, statement.end());
            }
        }
        return "";
    }

    private static boolean holdsSecret(Statement statement) {
        return statement instanceof Statement.CreateSecret
                || statement instanceof Statement.Attach
                || (statement instanceof Statement.Variable variable
                        && HINTS_AT_SECRET.matcher(variable.name()).find())
                || (statement instanceof Statement.Setting setting
                        && HINTS_AT_SECRET.matcher(setting.name()).find());
    }

    /** Shows only the failed statement's part of the line, since a neighbour may be a secret. */
    private static String line(SqlPosition position, int statementStart, int statementEnd) {
        String script = position.script();
        int offset = position.offset();
        int lineStart = Math.max(statementStart, script.lastIndexOf('\n', offset - 1) + 1);
        int lineBreak = script.indexOf('\n', offset);
        int lineEnd = lineBreak < 0 ? statementEnd : Math.min(statementEnd, lineBreak);
        if (SPELLS_SECRET.matcher(script).region(lineStart, lineEnd).find()) {
            return withheld();
        }
        int from = Math.max(lineStart, offset - CHARS_EACH_SIDE);
        int to = Math.min(lineEnd, offset + CHARS_EACH_SIDE);
        String before = (from > lineStart ? "..." : "") + script.substring(from, offset);
        String text = before + script.substring(offset, to) + (to < lineEnd ? "..." : "");
        String indent = " ".repeat(before.codePointCount(0, before.length()));
        return ":\n    " + text.replaceAll("\\p{Cntrl}", " ").stripTrailing() + "\n    " + indent + "^";
    }

    private static String withheld() {
        return " (the SQL is not shown, since it may hold a secret)";
    }
}
