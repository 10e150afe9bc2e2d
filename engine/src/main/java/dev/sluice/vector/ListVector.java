package dev.sluice.vector;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Lists and maps, each a range of rows in one vector of elements. */
public final class ListVector extends FlatVector {
    private final FlatVector elements;
    private int elementCount;
    private int[] starts;
    private int[] lengths;

    public ListVector(Type type, int capacity) {
        super(type, capacity);
        elements = allocate(type.element(), capacity);
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    public FlatVector elements() {
        return elements;
    }

    public int[] starts() {
        return starts;
    }

    public int[] lengths() {
        return lengths;
    }

    /** Gives the row room for this many elements, and tells the first one's row in {@link #elements()}. */
    public int open(int row, int length) {
        starts[row] = elementCount;
        lengths[row] = length;
        elementCount = Math.addExact(elementCount, length);
        elements.ensureCapacity(elementCount);
        return starts[row];
    }

    @Override
    public void reset() {
        super.reset();
        elements.reset();
        elementCount = 0;
    }

    @Override
    void copyValues(FlatVector from, int[] fromRows, int[] toRows, int count) {
        ListVector source = (ListVector) from;
        int first = elementCount;
        for (int i = 0; i < count; i++) {
            open(toRows[i], source.isNull(fromRows[i]) ? 0 : source.lengths[fromRows[i]]);
        }
        int added = elementCount - first;
        int[] sourceElements = new int[added];
        for (int i = 0, next = 0; i < count; i++) {
            for (int j = 0; j < lengths[toRows[i]]; j++) {
                sourceElements[next++] = source.starts[fromRows[i]] + j;
            }
        }
        elements.copy(source.elements, sourceElements, Rows.range(first, added, new int[added]), added);
    }

    @Override
    void grow(int capacity) {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    Value getPresent(int row) {
        return Value.ofChildren(
                type(),
                IntStream.range(starts[row], starts[row] + lengths[row])
                        .mapToObj(elements::get)
                        .toList());
    }

    @Override
    void setPresent(int row, Value value) {
        int next = open(row, value.children().size());
        for (Value element : value.children()) {
            elements.set(next++, element);
        }
    }
}
