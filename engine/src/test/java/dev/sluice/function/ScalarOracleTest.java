package dev.sluice.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.SluiceException;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Calls every signature of every scalar function on edge values, and compares type, value or failure with DuckDB. */
class ScalarOracleTest {
    private static final int MOST_ROWS = Integer.getInteger("sluice.oracleRows", 60);
    private static final int DECIMAL_SAMPLES = 12;
    private static final Set<String> NOT_COMPARABLE = Set.of("random", "error", "at_most_one_row");

    private static final Map<String, String> OPERATORS = Map.of(
            "is_distinct_from",
            "IS DISTINCT FROM",
            "is_not_distinct_from",
            "IS NOT DISTINCT FROM",
            "like",
            "LIKE",
            "ilike",
            "ILIKE");
    private static final List<Value> PARTS =
            EdgeValues.texts("millennium|century|decade|year|quarter|month|week|day|hour|minute|second|"
                    + "milliseconds|US|dow|isodow|doy|isoyear|yearweek|epoch|julian");
    private static final List<Value> PATTERNS =
            EdgeValues.texts("|%|_|a|A%|%c|%b%|a_c|_%_|%a%a%|%_b_%|__語|é%|É_|%%a|a$%|$_|%, in%é_ ß%c|%$$");
    private static final List<Value> FORMATS = EdgeValues.texts(
            "%Y-%m-%d|%c.%f é%%|%a %A %b %B %-d %-m %y %-y|%I %-I %p %-H %-M %-S %g %n|%j %-j %u %w %U %W %V %x %X %z");
    private static final List<Value> READ_FORMATS = EdgeValues.texts(
            "%Y-%m-%d|%Y%m%d|%d/%m/%y|%c.%f|%b %-d, %Y %I:%M %p|%A %d %B %Y|%Y-%m-%dT%H:%M:%S%z|%Y-%j|%G-W%V-%u|%Y %U %w|%Y %W %w|%H:%M:%S.%g|%c %Z");
    private static final List<Value> READ_TEXTS = EdgeValues.texts(
            "2020-02-29|2021-02-29| 2020-1-2 |20200229|31/12/69|1/2/68|2020-01-02 03:04:05.6|"
                    + "2020-01-02   03:04:05.678901|feb 3, 2021 12:05 am|Feb 13, 2021 01:05 PM|Monday 01 March 2021|2020-01-02T03:04:05+02:30|2020-01-02T03:04:05-05|"
                    + "2020-366|2020-W53-7|2021 00 5|2023 01 0|2024 10 1|23:59:59.12|24:00:00.0|2020-07-02 03:04:05 Europe/Paris|2020-01-02x|");

    private final Random random = new Random(Long.getLong("sluice.oracleSeed", 1));

    @Test
    void everySignatureAgreesWithDuckDb() {
        try (Oracle oracle = new Oracle()) {
            for (String name : Functions.names()) {
                if (name.equals(Functions.canonicalName(name))
                        && !Functions.isAggregate(name)
                        && !NOT_COMPARABLE.contains(name)) {
                    for (Signature signature : Functions.signatures(name)) {
                        instances(signature).forEach(types -> compare(oracle, name, types));
                    }
                }
            }
        }
    }

    /** The lists of types to try a signature with. */
    private List<List<Type>> instances(Signature signature) {
        List<String> declared = new ArrayList<>(signature.parameters());
        if (signature.variadic()) {
            declared.add(declared.getLast());
        }
        List<List<Type>> instances = new ArrayList<>();
        if (declared.contains(Signature.ANY)) {
            for (Type any : EdgeValues.TYPES) {
                instances.add(declared.stream()
                        .map(name -> name.equals(Signature.ANY) ? any : type(name))
                        .toList());
            }
        } else if (!declared.contains("LIST")) {
            for (int i = 0; i < (declared.contains("DECIMAL") ? DECIMAL_SAMPLES : 1); i++) {
                instances.add(declared.stream().map(this::type).toList());
            }
        }
        return instances.stream().distinct().toList();
    }

    private Type type(String name) {
        return name.equals("DECIMAL") ? pick(EdgeValues.DECIMALS) : Type.of(TypeId.valueOf(name));
    }

    private void compare(Oracle oracle, String name, List<Type> types) {
        List<List<Value>> pools = IntStream.range(0, types.size())
                .mapToObj(i -> pool(name, types, i))
                .toList();
        int constant = constantArgument(name, types);
        if (constant < 0 || name.equals("date_part")) {
            compare(oracle, name, types, pools, -1);
        }
        for (Value value : constant < 0 ? List.<Value>of() : pools.get(constant)) {
            List<List<Value>> narrowed = new ArrayList<>(pools);
            narrowed.set(constant, List.of(value));
            compare(oracle, name, types, narrowed, constant);
        }
    }

    private void compare(Oracle oracle, String name, List<Type> types, List<List<Value>> pools, int constant) {
        List<Argument> arguments = new ArrayList<>();
        List<String> operands = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            arguments.add(i == constant ? Argument.constant(pools.get(i).getFirst()) : Argument.of(types.get(i)));
            operands.add(i == constant ? EdgeValues.sql(pools.get(i).getFirst()) : "c" + i);
        }
        String expression = expression(name, operands);
        ScalarFunction function;
        try {
            function = Functions.scalar(name, arguments);
        } catch (SluiceException e) {
            assertThat(oracle.typeOf(expression, types)).as(e.getMessage()).isEqualTo(Oracle.FAILS);
            return;
        }
        oracle.compare(
                expression, function, types, rows(pools), difference -> KnownDifferences.ofScalar(name, difference));
    }

    static String expression(String name, List<String> operands) {
        if (OPERATORS.containsKey(name) || !Character.isLetter(name.charAt(0))) {
            String operator = OPERATORS.getOrDefault(name, name);
            return operands.size() == 1
                    ? operator + "(" + operands.getFirst() + ")"
                    : String.join(" " + operator + " ", operands);
        }
        return '"' + name + "\"(" + String.join(", ", operands) + ")";
    }

    /** The argument that is tried as a constant, or -1. */
    private static int constantArgument(String name, List<Type> types) {
        return switch (name) {
            case "date_part", "date_trunc", "date_diff", "date_sub", "strftime" -> types.indexOf(Type.VARCHAR);
            case "strptime", "try_strptime", "like" -> 1;
            case "round", "trunc" -> types.size() == 2 && types.getFirst().id() == TypeId.DECIMAL ? 1 : -1;
            default -> -1;
        };
    }

    private static List<Value> pool(String name, List<Type> types, int index) {
        Type type = types.get(index);
        if (type.equals(Type.VARCHAR)) {
            if (name.startsWith("date_")) {
                return PARTS;
            } else if (name.contains("like") && index > 0) {
                return index == 1 ? PATTERNS : EdgeValues.texts("|$");
            } else if (name.contains("strptime")) {
                return index == 0 ? READ_TEXTS : READ_FORMATS;
            } else if (name.equals("strftime")) {
                return FORMATS;
            }
        }
        if (type.isInteger()
                && index > 0
                && List.of("round", "trunc", "repeat", "lpad", "rpad").contains(name)) {
            return LongStream.of(-20, -18, -2, -1, 0, 1, 2, 7, 40)
                    .mapToObj(n -> Value.ofWord(type, n))
                    .toList();
        }
        if (type.isInteger() && name.startsWith("make_") && types.size() > 1) {
            return LongStream.of(0, 1, 2, 2, 5, 11, 12, 12, 23, 29, 2024)
                    .mapToObj(n -> Value.ofWord(type, n))
                    .toList();
        }
        return EdgeValues.of(type);
    }

    /** Every value of a lone varying argument, or else a sample of the combinations. */
    private List<List<Value>> rows(List<List<Value>> pools) {
        long combinations = pools.stream().mapToLong(List::size).reduce(1, (a, b) -> a * b);
        Set<List<Value>> rows = new LinkedHashSet<>();
        for (int tries = 0; rows.size() < Math.min(combinations, MOST_ROWS) && tries < 20 * MOST_ROWS; tries++) {
            rows.add(pools.stream().map(this::pick).toList());
        }
        return List.copyOf(rows);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
