package dev.sluice.function;

import java.util.List;

/**
 * What the annotation processor found out about one method. Methods may share a signature: the one whose
 * representations fit the settled types best is used.
 *
 * @param each the type names that T stands for, parted by spaces
 * @param takes the leading arguments' representations; further arguments may have any
 * @param stateWords the size of a generated aggregate's state, else 0
 */
public record Definition(
        int id,
        List<String> signatures,
        String each,
        List<Representation> takes,
        Representation gives,
        ScalarFunction.Traits traits,
        int stateWords) {
    int distanceTo(BoundCall call) {
        int distance = gives.distanceTo(call.returnType());
        for (int i = 0; i < call.parameterTypes().size(); i++) {
            distance += (i < takes.size() ? takes.get(i) : Representation.ANY).distanceTo(call.parameter(i));
        }
        return distance;
    }
}
