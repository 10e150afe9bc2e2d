package dev.sluice.function;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.FlatVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs functions straight through their kernels, casting the arguments as the binder would. */
final class Kernels {
    private Kernels() {}

    static Value value(String text, Type type) {
        return Casts.cast(Value.ofText(text), type);
    }

    static FlatVector vector(Type type, List<Value> values) {
        FlatVector vector = FlatVector.allocate(type, values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, Casts.cast(values.get(row), type));
        }
        return vector;
    }

    static FlatVector[] columns(List<Type> types, List<List<Value>> rows) {
        FlatVector[] columns = new FlatVector[types.size()];
        Arrays.setAll(
                columns,
                i -> vector(types.get(i), rows.stream().map(row -> row.get(i)).toList()));
        return columns;
    }

    static List<Value> apply(ScalarFunction function, List<List<Value>> rows) {
        FlatVector result = FlatVector.allocate(function.returnType(), rows.size());
        function.kernels().get().apply(columns(function.parameterTypes(), rows), rows.size(), result);
        return IntStream.range(0, rows.size()).mapToObj(result::get).toList();
    }

    /** The text of a call's result, for constant arguments. */
    static String call(String name, Argument... arguments) {
        List<Value> row = Stream.of(arguments).map(Argument::constant).toList();
        return Casts.text(
                apply(Functions.scalar(name, List.of(arguments)), List.of(row)).getFirst());
    }

    static Argument typed(String text, Type type) {
        return Argument.constant(value(text, type));
    }

    static Argument literal(String text) {
        return Argument.literal(Value.ofText(text));
    }

    static Argument literal(int number) {
        return Argument.literal(Value.ofWord(Type.INTEGER, number));
    }
}
