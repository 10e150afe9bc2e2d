package dev.sluice.spark.translate;

import dev.sluice.expression.Exprs;
import dev.sluice.function.Argument;
import dev.sluice.function.Functions;
import dev.sluice.plan.Expr;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of text. Both engines count code points and compare bytes. Regular expressions have other dialects, so none is here. */
final class TextSql {
    /** Unicode's spaces, all of which we trim. */
    private static final String SPACES = IntStream.rangeClosed(0, Character.MAX_VALUE)
            .filter(unit -> Character.getType(unit) == Character.SPACE_SEPARATOR)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());

    private TextSql() {}

    static Map<String, Call.Rule> rules() {
        Map<String, Call.Rule> rules = new HashMap<>();
        Map.of(
                        "||",
                        "concat",
                        "contains",
                        "contains",
                        "starts_with",
                        "startswith",
                        "ends_with",
                        "endswith",
                        "replace",
                        "replace",
                        "concat_ws",
                        "concat_ws",
                        "md5",
                        "md5",
                        "sha1",
                        "sha1")
                .forEach((name, function) -> rules.put(name, call -> call.apply(function)));
        Map.of("length", "length", "strlen", "octet_length", "octet_length", "octet_length", "strpos", "instr")
                .forEach((name, function) -> rules.put(name, call -> call.toResult(call.apply(function))));
        for (String name : List.of("lower", "upper", "left", "right")) {
            rules.put(name, call -> call.apply("sluice_" + name));
        }
        rules.put(
                "concat",
                call -> "concat_ws('', " + call.translator().list(call.call().children()) + ")");
        rules.put("sha256", call -> "sha2(" + call.arg(0) + ", 256)");
        rules.put("substring", TextSql::substring);
        Map.of("trim", "BOTH", "ltrim", "LEADING", "rtrim", "TRAILING")
                .forEach((name, end) -> rules.put(
                        name,
                        call -> "trim(" + end + " " + (call.size() == 2 ? call.arg(1) : Literals.string(SPACES))
                                + " FROM " + call.arg(0) + ")"));
        for (String name : List.of("lpad", "rpad")) {
            rules.put(name, call -> nonEmpty(call, 2) == null ? null : call.apply(name));
        }
        rules.put("like", call -> like(call.arg(0), call.arg(1)));
        rules.put("ilike", call -> like("sluice_lower(" + call.arg(0) + ")", lowerPattern(call)));
        rules.put("split_part", TextSql::splitPart);
        rules.put("string_split", call -> {
            String separator = nonEmpty(call, 1);
            return separator == null
                    ? null
                    : "split(" + call.arg(0) + ", " + Literals.string(Pattern.quote(separator)) + ", -1)";
        });
        rules.replaceAll((_, rule) -> call -> call.takesOnly(type -> !type.isNested()) ? rule.sql(call) : null);
        return rules;
    }

    private static @Nullable String nonEmpty(Call call, int argument) {
        Value text = call.constant(argument);
        return text == null || text.bytes().length == 0 ? null : text.text();
    }

    private static boolean isWithin(@Nullable Value number, long least) {
        return number != null && number.word() >= least && number.word() <= Integer.MAX_VALUE / 2;
    }

    private static String substring(Call call) {
        boolean hasCount = call.size() == 3;
        if (isWithin(call.constant(1), 1) && (!hasCount || isWithin(call.constant(2), 0))) {
            return call.apply("substring");
        }
        return "sluice_substring(" + call.arg(0) + ", " + call.arg(1) + ", "
                + (hasCount ? call.arg(2) : Long.MAX_VALUE + "L") + ")";
    }

    /** To Spark a backslash is an escape, and to us it is not. */
    private static String like(String text, String pattern) {
        boolean isPlainLiteral = pattern.matches("'[^'\\\\]*'");
        return "(" + text + " LIKE " + (isPlainLiteral ? pattern : "replace(" + pattern + ", '\\\\', '\\\\\\\\')")
                + ")";
    }

    /** Spark compiles a pattern for each row unless it is a constant. */
    private static String lowerPattern(Call call) {
        Expr pattern = call.call().children().get(1);
        return call.translator()
                .of(Exprs.call(Functions.scalar("lower", List.of(Argument.of(Type.VARCHAR))), List.of(pattern), null));
    }

    private static @Nullable String splitPart(Call call) {
        Value index = call.constant(2);
        boolean plain =
                nonEmpty(call, 1) != null && index != null && index.word() != 0 && isWithin(index, -Integer.MAX_VALUE);
        return plain ? call.apply("split_part") : null;
    }
}
