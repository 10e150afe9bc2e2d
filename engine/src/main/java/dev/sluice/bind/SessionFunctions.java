package dev.sluice.bind;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.expression.Exprs;
import dev.sluice.function.Casts;
import dev.sluice.function.Functions;
import dev.sluice.function.ScalarFunction;
import dev.sluice.function.ScalarKernel;
import dev.sluice.plan.Expr;
import dev.sluice.sql.Names;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.WordVector;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions that read or change a session. They take constants, and act when their statement is bound. */
public final class SessionFunctions {
    private final Function<String, Value> settings;
    private @Nullable SplittableRandom seeded;

    /** {@code settings} gives a setting's value for its name in lower case. */
    public SessionFunctions(Function<String, Value> settings) {
        this.settings = settings;
    }

    Expr setting(List<Operand> arguments, Databases.Schema inUse) {
        String name =
                Names.key(constant("current_setting", arguments, Type.VARCHAR).text());
        return new Expr.Constant(
                switch (name) {
                    case "database" -> Value.ofText(inUse.database().name());
                    case "schema" -> Value.ofText(inUse.name());
                    default -> settings.apply(name);
                });
    }

    synchronized Expr setSeed(List<Operand> arguments) {
        double seed = constant("setseed", arguments, Type.DOUBLE).asDouble();
        if (!(Math.abs(seed) <= 1)) {
            throw SluiceException.usage("setseed takes a number from -1 to 1");
        }
        seeded = new SplittableRandom(Double.doubleToLongBits(seed));
        return Exprs.nullOf(Type.NULL);
    }

    /** After {@code setseed}, each thread's numbers follow from the seed, so that a job with one thread repeats itself. */
    synchronized Expr random(List<Operand> arguments, SqlPosition at) {
        ScalarFunction plain = Functions.scalar("random", Operand.arguments(arguments));
        ScalarFunction function = seeded == null
                ? plain
                : new ScalarFunction(
                        plain.name(), plain.parameterTypes(), plain.returnType(), plain.traits(), this::seededKernel);
        return Exprs.call(function, List.of(), at);
    }

    private synchronized ScalarKernel seededKernel() {
        SplittableRandom random = requireNonNull(seeded).split();
        return (_, count, result) -> {
            long[] words = ((WordVector) result).words();
            for (int row = 0; row < count; row++) {
                words[row] = Double.doubleToRawLongBits(random.nextDouble());
            }
        };
    }

    private static Value constant(String function, List<Operand> arguments, Type type) {
        Value value = arguments.size() == 1 ? Exprs.valueOf(arguments.getFirst().expr()) : null;
        if (value == null || value.isNull()) {
            throw SluiceException.usage(function + " takes one constant that is not NULL");
        }
        return Casts.cast(value, type);
    }
}
