package dev.sluice.vector;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded columns of any type, in each vector form, with the values that they should read as. */
public final class RandomColumns {
    private final Random random;

    public RandomColumns(Random random) {
        this.random = random;
    }

    /** {@code spread} bounds the distinct values; they lie around {@code centre}. */
    public Value value(Type type, long centre, long spread, double nullShare) {
        if (random.nextDouble() < nullShare) {
            return Value.ofNull(type);
        }
        long word = centre + random.nextLong(spread);
        return switch (type.layout()) {
            case WORD -> Value.ofWord(type, word);
            case WIDE -> Value.ofWide(type, word % 3, word);
            case BYTES -> Value.ofText(word % 5 == 0 ? "" : Long.toString(word).repeat(word % 997 == 1 ? 20_000 : 1));
            case LIST ->
                Value.ofChildren(
                        type,
                        IntStream.range(0, random.nextInt(4))
                                .mapToObj(_ -> value(type.element(), centre, spread, nullShare))
                                .toList());
            case STRUCT ->
                Value.ofChildren(
                        type,
                        type.fields().stream()
                                .map(field -> value(field.type(), centre, spread, nullShare))
                                .toList());
        };
    }

    public Vector vector(Type type, int rows, long centre, long spread, double nullShare) {
        int form = random.nextInt(4);
        int entries = form == 0 ? rows : form == 1 ? 1 : 1 + random.nextInt(rows);
        FlatVector values = FlatVector.allocate(type, entries);
        for (int i = 0; i < entries; i++) {
            values.set(i, value(type, centre, spread, nullShare));
        }
        int[] ids = random.ints(rows, 0, entries).toArray();
        return form == 0
                ? values
                : form == 2
                        ? new SelectedVector(values, ids)
                        : new DictionaryVector(new Dictionary(values, entries), ids);
    }
}
