package dev.sluice.parquet.decode;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.ListVector;
import dev.sluice.vector.StructVector;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads a column of lists, maps or structs. Each leaf fills its own vector, and each list or struct above takes its
 * lengths and NULLs from the levels of its first leaf.
 */
final class NestedDecoder implements ColumnDecoder {
    private static final String DISAGREE = "the fields of a struct or map disagree on its rows";

    /**
     * A vector within the column. An entry has a place in it if it repeats at most at {@code repetition} and is defined
     * at least to {@code slotLevel}.
     */
    private record Node(
            Shape shape,
            FlatVector vector,
            int repetition,
            int slotLevel,
            LeafDecoder firstLeaf,
            List<Node> children) {}

    private final List<LeafDecoder> leaves = new ArrayList<>();
    private final LeafDecoder.Request request = new LeafDecoder.Request();
    private final List<FlatVector> unwanted = new ArrayList<>();
    private final Node root;
    private long rowGroupRows;

    NestedDecoder(Shape shape, MemoryAccount memory) {
        root = node(shape, FlatVector.allocate(shape.type()), 0, 0, memory);
    }

    private Node node(Shape shape, FlatVector vector, int repetition, int slotLevel, MemoryAccount memory) {
        int firstLeaf = leaves.size();
        List<Node> children = new ArrayList<>();
        if (shape instanceof Shape.Repeated list) {
            children.add(
                    node(list.element(), ((ListVector) vector).elements(), repetition + 1, list.defined() + 1, memory));
        } else if (shape instanceof Shape.Struct struct) {
            List<FlatVector> fields = ((StructVector) vector).fields();
            for (int i = 0; i < struct.fields().size(); i++) {
                Shape field = struct.fields().get(i);
                if (i == fields.size()) {
                    unwanted.add(FlatVector.allocate(field.type()));
                }
                if (!(field instanceof Shape.Absent)) {
                    children.add(node(
                            field,
                            i < fields.size() ? fields.get(i) : unwanted.getLast(),
                            repetition,
                            slotLevel,
                            memory));
                }
            }
        } else {
            leaves.add(new LeafDecoder(((Shape.Leaf) shape).format(), slotLevel, vector, memory));
        }
        return new Node(shape, vector, repetition, slotLevel, leaves.get(firstLeaf), children);
    }

    @Override
    public void startRowGroup(List<Input> chunks, long rows) {
        for (int i = 0; i < leaves.size(); i++) {
            leaves.get(i).startChunk(chunks.get(i));
        }
        rowGroupRows = rows;
    }

    @Override
    public Vector read(long firstRow, int length, int[] rows, int count) {
        request.firstRow = firstRow;
        request.length = length;
        request.wantsAll = count == length;
        if (!request.wantsAll) {
            Arrays.fill(request.wanted, 0);
            for (int i = 0; i < count; i++) {
                request.wanted[rows[i] + 1] = 1;
            }
        }
        root.vector().reset();
        unwanted.forEach(FlatVector::reset);
        fill(root);
        if (firstRow + length == rowGroupRows) {
            leaves.forEach(leaf -> Corrupt.unless(leaf.isAtEnd(), "the column has more rows than its row group"));
        }
        return root.vector();
    }

    /** Tells how many places of the node's vector it filled. */
    private int fill(Node node) {
        if (node.children().isEmpty()) {
            return node.firstLeaf().read(request);
        }
        int slots = fill(node.children().getFirst());
        if (node.shape() instanceof Shape.Repeated list) {
            if (list.type().id() == TypeId.MAP) {
                checkKeys(
                        ((StructVector) node.children().getFirst().vector())
                                .fields()
                                .getFirst(),
                        slots);
            }
            return fillLists(node, (ListVector) node.vector(), list.defined());
        }
        for (int i = 1; i < node.children().size(); i++) {
            Corrupt.unless(fill(node.children().get(i)) == slots, DISAGREE);
        }
        node.vector().ensureCapacity(slots);
        if (markNulls(node, ((Shape.Struct) node.shape()).defined())) {
            node.children().forEach(field -> checkNullAlong(field.vector(), node.vector(), slots));
        }
        fillAbsent((Shape.Struct) node.shape(), (StructVector) node.vector(), slots);
        return slots;
    }

    private static void fillAbsent(Shape.Struct shape, StructVector structs, int count) {
        for (int i = 0; i < structs.fields().size(); i++) {
            if (shape.fields().get(i) instanceof Shape.Absent(Value value)) {
                Value none = Value.ofNull(value.type());
                for (int row = 0; row < count; row++) {
                    structs.fields().get(i).set(row, structs.isNull(row) ? none : value);
                }
            }
        }
    }

    private static int fillLists(Node node, ListVector lists, int defined) {
        byte[] repetitions = node.firstLeaf().repetitions();
        byte[] definitions = node.firstLeaf().definitions();
        int entries = node.firstLeaf().entries();
        int outer = node.repetition();
        int slotLevel = node.slotLevel();
        int slots = 0;
        for (int i = 0; i < entries; i++) {
            slots += Levels.reaches(outer, repetitions[i]) & Levels.reaches(definitions[i], slotLevel);
        }
        lists.ensureCapacity(slots + 1);
        // First each place gets its start. Entries that begin no list write to the next place, ahead of its own entry.
        int[] starts = lists.starts();
        int elements = 0;
        int strays = 0;
        for (int i = 0, slot = 0, wasInList = 0; i < entries; i++) {
            int isOutside = Levels.reaches(outer, repetitions[i]);
            int isInList = Levels.reaches(definitions[i], defined + 1);
            starts[slot] = elements;
            slot += isOutside & Levels.reaches(definitions[i], slotLevel);
            elements += isInList & Levels.reaches(outer + 1, repetitions[i]);
            strays |= ~isOutside & ~(isInList & wasInList);
            wasInList = isInList;
        }
        Corrupt.unless((strays & 1) == 0, "its levels add an element to a list that is empty or NULL");
        starts[slots] = elements;
        for (int slot = 0; slot < slots; slot++) {
            lists.open(slot, starts[slot + 1] - starts[slot]);
        }
        markNulls(node, defined);
        return slots;
    }

    /** Tells whether there are any. */
    private static boolean markNulls(Node node, int defined) {
        byte[] repetitions = node.firstLeaf().repetitions();
        byte[] definitions = node.firstLeaf().definitions();
        int entries = defined > node.slotLevel() ? node.firstLeaf().entries() : 0;
        int outer = node.repetition();
        int slotLevel = node.slotLevel();
        for (int i = 0, slot = 0; i < entries; i++) {
            int hasSlot = Levels.reaches(outer, repetitions[i]) & Levels.reaches(definitions[i], slotLevel);
            if (hasSlot > Levels.reaches(definitions[i], defined)) {
                node.vector().writableNulls()[slot] = true;
            }
            slot += hasSlot;
        }
        return node.vector().mayHaveNulls();
    }

    private static void checkNullAlong(FlatVector field, FlatVector struct, int count) {
        boolean[] fieldNulls = field.nulls();
        boolean[] structNulls = struct.nulls();
        boolean differ = false;
        for (int i = 0; i < count; i++) {
            differ |= structNulls[i] && !fieldNulls[i];
        }
        Corrupt.unless(!differ, DISAGREE);
    }

    private static void checkKeys(FlatVector keys, int count) {
        for (int i = 0; keys.mayHaveNulls() && i < count; i++) {
            if (keys.isNull(i)) {
                throw SluiceException.data("a map has a NULL key. Its writer should have stored a list of structs");
            }
        }
    }

    @Override
    public void close() {
        leaves.forEach(LeafDecoder::close);
    }
}
