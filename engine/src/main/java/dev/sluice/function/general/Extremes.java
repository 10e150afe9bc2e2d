package dev.sluice.function.general;

import dev.sluice.codegen.Scalar;
import dev.sluice.function.BoundCall;
import dev.sluice.function.Coercion;
import dev.sluice.function.ScalarKernel;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.WordVector;
import java.util.ArrayList;
import java.util.List;

/** {@code greatest} and {@code least}, for every type that compares. NULL arguments are passed over. */
public final class Extremes implements ScalarKernel {
    private final Type type;
    private final ScalarKernel beats;
    private final WordVector verdicts = new WordVector(Type.BOOLEAN, Batch.MAX_ROWS);
    private final int[] won = new int[Batch.MAX_ROWS];
    private final int[] lost = new int[Batch.MAX_ROWS];
    private final List<FlatVector> leaders = new ArrayList<>();

    private Extremes(BoundCall call) {
        type = call.returnType();
        beats = Comparisons.kernel(call.name().equals("greatest") ? ">" : "<", type);
    }

    public static BoundCall inCommonType(BoundCall call) {
        Type common = Coercion.commonType(call.arguments());
        return call.takingAll(common).returning(common);
    }

    @Scalar(
            name = {"greatest", "least"},
            signature = "ANY, ANY... -> ANY",
            rule = "inCommonType",
            strict = false)
    public static ScalarKernel of(BoundCall call) {
        return new Extremes(call);
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        FlatVector leader = arguments[0];
        for (int next = 1; next < arguments.length - 1; next++) {
            FlatVector into = scratch((next - 1) % 2);
            choose(arguments[next], leader, count, into);
            leader = into;
        }
        choose(arguments[arguments.length - 1], leader, count, result);
    }

    private FlatVector scratch(int index) {
        if (index == leaders.size()) {
            leaders.add(FlatVector.allocate(type));
        }
        leaders.get(index).reset();
        return leaders.get(index);
    }

    private void choose(FlatVector challenger, FlatVector leader, int count, FlatVector into) {
        verdicts.reset();
        beats.apply(new FlatVector[] {challenger, leader}, count, verdicts);
        long[] words = verdicts.words();
        int wins = 0;
        for (int i = 0; i < count; i++) {
            won[wins] = i;
            lost[i - wins] = i;
            wins += verdicts.isNull(i) ? (leader.isNull(i) ? 1 : 0) : (int) words[i];
        }
        into.copy(challenger, won, won, wins);
        into.copy(leader, lost, lost, count - wins);
    }
}
