package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.dataset.DistinctNames;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.decode.ColumnFormat;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Turns a footer's schema into columns, by the format's rules for lists and maps, those for older writers included. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
final class FileSchema {
    /** A list or a map takes two. Levels must fit a byte. */
    private static final int MAX_DEPTH = 120;

    /** @param chunk for a leaf, its place in each row group */
    private record Node(SchemaElement element, List<Node> children, int chunk) {
        boolean isRepeated() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }

        boolean isLeaf() {
            return children.isEmpty() && element.isSetType();
        }

        boolean isList() {
            return element.getConverted_type() == ConvertedType.LIST
                    || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
        }

        boolean isMap() {
            return element.getConverted_type() == ConvertedType.MAP
                    || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                    || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
        }

        boolean wrapsRepeated() {
            return children.size() == 1 && children.getFirst().isRepeated();
        }
    }

    private final DataFile file;
    private final Iterator<SchemaElement> elements;
    private final boolean binaryAsString;
    private final List<FileColumn> columns = new ArrayList<>();
    private final IdentityHashMap<SchemaElement, Type> types = new IdentityHashMap<>();
    private final IdentityHashMap<Shape, Integer> ids = new IdentityHashMap<>();
    private int leaves;
    private @Nullable String unreadable;

    /** The elements are a tree in depth-first order. */
    FileSchema(DataFile file, List<SchemaElement> schema, boolean binaryAsString) {
        this.file = file;
        this.binaryAsString = binaryAsString;
        elements = schema.iterator();
        List<Node> top = readNode(0).children();
        if (elements.hasNext() || top.isEmpty()) {
            throw Footer.damaged(file, top.isEmpty() ? "it has no columns" : "its schema has loose ends");
        }
        List<String> names = uniqueNames(top);
        for (int i = 0; i < top.size(); i++) {
            unreadable = null;
            Shape shape = field(top.get(i), 0, 0);
            columns.add(
                    unreadable == null
                            ? new FileColumn(names.get(i), shape, shape.type().toString(), ids.get(shape), ids)
                            : new FileColumn(names.get(i), null, unreadable, ids.get(shape), ids));
        }
    }

    List<FileColumn> columns() {
        return columns;
    }

    /** Each has a chunk in every row group. */
    int leaves() {
        return leaves;
    }

    /** Null for the root, and for what cannot be read. */
    @Nullable
    Type typeOf(SchemaElement element) {
        return types.get(element);
    }

    private Shape noted(Node node, Shape shape) {
        if (node.element().isSetField_id()) {
            ids.put(shape, node.element().getField_id());
        }
        if (unreadable == null) {
            types.put(node.element(), shape.type());
        }
        return shape;
    }

    private Node readNode(int depth) {
        if (depth > MAX_DEPTH) {
            throw SluiceException.data(
                    "The schema of " + file.path() + " is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        if (!elements.hasNext()) {
            throw Footer.damaged(file, "its schema is incomplete");
        }
        Node node = new Node(elements.next(), new ArrayList<>(), leaves);
        for (int i = 0; i < node.element().getNum_children(); i++) {
            node.children().add(readNode(depth + 1));
        }
        leaves += node.isLeaf() ? 1 : 0;
        return node;
    }

    /** The levels are those of its parent. A repeated field that no annotation explains is a list that is never NULL. */
    private Shape field(Node node, int defined, int repetition) {
        if (!node.isRepeated()) {
            boolean required = node.element().getRepetition_type() == FieldRepetitionType.REQUIRED;
            return noted(node, value(node, required ? defined : defined + 1, repetition));
        }
        return noted(
                node,
                node.isMap() && node.children().size() == 2
                        ? map(node, defined, repetition)
                        : list(value(node, defined + 1, repetition + 1), defined));
    }

    /** One occurrence of a node. The levels are its own. */
    private Shape value(Node node, int defined, int repetition) {
        if (node.isLeaf()) {
            ParquetTypes stored = new ParquetTypes(node.element(), defined, repetition);
            ColumnFormat format = stored.format(binaryAsString);
            return format != null ? new Shape.Leaf(node.chunk(), format) : refuse(stored.describe());
        }
        if (node.children().isEmpty()) {
            return refuse("a STRUCT without fields");
        }
        if (node.element().isSetLogicalType() && node.element().getLogicalType().isSetVARIANT()) {
            return refuse("VARIANT");
        }
        Node inner = node.children().getFirst();
        if (node.wrapsRepeated() && node.isMap() && inner.children().size() == 2) {
            return noted(inner, map(inner, defined, repetition));
        }
        // A map without values is a list of its keys, as in Arrow.
        if (node.wrapsRepeated() && (node.isList() || node.isMap())) {
            return noted(
                    inner,
                    list(
                            isElement(inner, node)
                                    ? value(inner, defined + 1, repetition + 1)
                                    : field(inner.children().getFirst(), defined + 1, repetition + 1),
                            defined));
        }
        return struct(node, defined, repetition);
    }

    /** Whether a list's repeated field is itself the element, as older writers have it, and not a wrapper around it. */
    private static boolean isElement(Node repeated, Node list) {
        String name = repeated.element().getName();
        return repeated.children().size() != 1
                || repeated.wrapsRepeated()
                || name.equals("array")
                || name.equals(list.element().getName() + "_tuple");
    }

    private static Shape list(Shape element, int defined) {
        return new Shape.Repeated(Type.list(element.type()), defined, element);
    }

    private Shape map(Node entries, int defined, int repetition) {
        Shape key = field(entries.children().getFirst(), defined + 1, repetition + 1);
        Shape value = field(entries.children().getLast(), defined + 1, repetition + 1);
        Type type = Type.map(key.type(), value.type());
        return new Shape.Repeated(type, defined, new Shape.Struct(type.element(), defined + 1, List.of(key, value)));
    }

    private Shape struct(Node node, int defined, int repetition) {
        List<String> names = uniqueNames(node.children());
        List<Shape> shapes = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (Node child : node.children()) {
            shapes.add(field(child, defined, repetition));
            fields.add(new Field(names.get(fields.size()), shapes.getLast().type()));
        }
        Type type = names.getFirst().isEmpty()
                ? Type.tuple(shapes.stream().map(Shape::type).toList())
                : Type.struct(fields);
        return new Shape.Struct(type, defined, shapes);
    }

    /** Marks the whole column. The result only stands in until the column is done. */
    private Shape refuse(String storedAs) {
        unreadable = storedAs;
        return new Shape.Struct(Type.NULL, 0, List.of());
    }

    private static List<String> uniqueNames(List<Node> nodes) {
        return DistinctNames.of(
                nodes.stream().map(node -> node.element().getName()).toList(), List.of());
    }
}
