package dev.sluice.evaluate;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.function.ScalarKernel;
import dev.sluice.plan.Expr;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Dictionary;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Flattener;
import dev.sluice.vector.Rows;
import dev.sluice.vector.SelectedVector;
import dev.sluice.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Applies a kernel to its arguments. Where one argument has a dictionary and the rest are constant, it applies it to
 * the dictionary instead, once, and the result keeps the ids.
 */
final class KernelEvaluator implements Evaluator {
    /** A dictionary is computed whole once that costs no more than this many times the rows met so far. */
    private static final int ENTRIES_PER_ROW = 2;

    private final ScalarKernel kernel;
    private final Type type;
    private final @Nullable SqlPosition position;
    private final boolean deterministic;
    private final Evaluator[] children;
    private final Vector[] arguments;
    private final Flattener[] flatteners;
    private final FlatVector[] flatArguments;
    private @Nullable FlatVector result;

    private final @Nullable Dictionary[] inputDictionaries;
    private @Nullable Dictionary resultDictionary;
    private long rowsWithoutResult;
    private boolean dictionaryFails;

    KernelEvaluator(ScalarKernel kernel, Expr expr, Evaluator[] children) {
        this.kernel = kernel;
        this.children = children;
        type = expr.type();
        position = expr instanceof Expr.Call call ? call.position() : null;
        deterministic =
                !(expr instanceof Expr.Call call) || call.function().traits().deterministic();
        arguments = new Vector[children.length];
        flatArguments = new FlatVector[children.length];
        inputDictionaries = new Dictionary[children.length];
        flatteners = Flattener.array(children.length);
    }

    @Override
    public Vector evaluate(Batch batch) {
        for (int i = 0; i < children.length; i++) {
            arguments[i] = children[i].evaluate(batch);
        }
        Vector coded = deterministic ? fromDictionary(batch.size()) : null;
        try {
            return coded != null ? coded : apply(arguments, batch.size());
        } catch (SluiceException e) {
            throw e.at(position);
        }
    }

    private FlatVector apply(Vector[] vectors, int count) {
        for (int i = 0; i < vectors.length; i++) {
            flatArguments[i] = flatteners[i].flatten(vectors[i], count);
        }
        if (result == null || result.capacity() < count) {
            result = FlatVector.allocateFor(type, count);
        }
        result.reset();
        kernel.apply(flatArguments, count, result);
        return result;
    }

    private @Nullable Vector fromDictionary(int count) {
        DictionaryVector varying = null;
        for (int i = 0; i < arguments.length; i++) {
            if (!(arguments[i] instanceof DictionaryVector coded) || (varying != null && !coded.isConstant())) {
                return null;
            }
            varying = coded.isConstant() ? varying : coded;
            if (coded.dictionary() != inputDictionaries[i]) {
                inputDictionaries[i] = coded.dictionary();
                resultDictionary = null;
                rowsWithoutResult = 0;
                dictionaryFails = false;
            }
        }
        int entries = varying == null ? 1 : varying.dictionary().size();
        rowsWithoutResult += count;
        if (resultDictionary == null && !dictionaryFails && entries <= rowsWithoutResult * ENTRIES_PER_ROW) {
            try {
                resultDictionary = applyToEntries(entries);
            } catch (SluiceException e) {
                // The entry may be one that no remaining row uses; the rows themselves decide.
                dictionaryFails = true;
            }
        }
        return resultDictionary == null
                ? null
                : new DictionaryVector(resultDictionary, varying == null ? Rows.ZEROS : varying.ids());
    }

    private Dictionary applyToEntries(int entries) {
        FlatVector values = FlatVector.allocate(type, entries);
        int[] range = new int[Math.min(entries, Batch.MAX_ROWS)];
        Vector[] slices = new Vector[arguments.length];
        for (int i = 0; i < slices.length; i++) {
            slices[i] = ((DictionaryVector) arguments[i]).isConstant()
                    ? arguments[i]
                    : new SelectedVector(arguments[i].values(), range);
        }
        for (int first = 0; first < entries; first += range.length) {
            int count = Math.min(range.length, entries - first);
            Rows.range(first, count, range);
            values.copy(apply(slices, count), Rows.ALL, range, count);
        }
        return new Dictionary(values, entries);
    }
}
