package dev.sluice.parquet.decode;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;

/** How a column, or a field of one, is put together from a file's chunks. */
public sealed interface Shape {
    Type type();

    /** In the order of the schema. */
    List<Leaf> leaves();

    /** Single values, whose {@code chunk} has this place in each row group. */
    record Leaf(int chunk, ColumnFormat format) implements Shape {
        @Override
        public Type type() {
            return format.type();
        }

        @Override
        public List<Leaf> leaves() {
            return List.of(this);
        }
    }

    /** A field of a struct that the file lacks, and that has this value wherever the struct is not NULL. */
    record Absent(Value value) implements Shape {
        @Override
        public Type type() {
            return value.type();
        }

        @Override
        public List<Leaf> leaves() {
            return List.of();
        }
    }

    /**
     * A struct, which is not NULL from the definition level {@code defined} up. If all fields of its type are absent, one
     * more follows them, which is read only for its levels.
     */
    record Struct(Type type, int defined, List<Shape> fields) implements Shape {
        @Override
        public List<Leaf> leaves() {
            List<Leaf> leaves = new ArrayList<>();
            fields.forEach(field -> leaves.addAll(field.leaves()));
            return leaves;
        }
    }

    /**
     * A list, or a map as a list of its entries.
     *
     * @param defined the definition level from which it is not NULL; above that it has elements
     */
    record Repeated(Type type, int defined, Shape element) implements Shape {
        @Override
        public List<Leaf> leaves() {
            return element.leaves();
        }
    }
}
