package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds numbered fields in each file, whatever has been added, dropped, renamed or widened since it was written. */
final class NumberedColumns implements ScanColumns {
    private final List<List<NumberedField>> paths;
    private final List<? extends NumberedFile> files;

    NumberedColumns(List<List<NumberedField>> paths, List<? extends NumberedFile> files) {
        this.paths = paths;
        this.files = files;
    }

    /** A file's only partition value is its place in the list. */
    NumberedFile fileOf(DataFile file) {
        return files.get((int) file.partition().getFirst().word());
    }

    @Override
    public int size() {
        return paths.size() + 2;
    }

    @Override
    public TableColumn column(int place) {
        if (place >= paths.size()) {
            return TableColumn.stored(new Field(place == paths.size() ? "file" : "row", Type.BIGINT));
        }
        NumberedField field = paths.get(place).getLast();
        return TableColumn.stored(new Field(field.name(), field.type()));
    }

    @Override
    public int keyIndex(int place) {
        throw new IllegalStateException("Numbered files have no partition keys");
    }

    @Override
    public ColumnBounds boundsBeforeOpening(int place, DataFile file) {
        return place < paths.size() && paths.get(place).size() == 1
                ? fileOf(file).bounds(paths.get(place).getFirst())
                : ColumnBounds.UNKNOWN;
    }

    @Override
    public List<ColumnSource> match(Footer footer) {
        NumberedFile file = fileOf(footer.file());
        List<NumberedFile.Candidate> candidates = footer.columns().stream()
                .map(column -> new NumberedFile.Candidate(column.name(), column.id()))
                .toList();
        List<ColumnSource> sources = new ArrayList<>();
        for (List<NumberedField> path : paths) {
            int place = file.find(path.getFirst(), candidates);
            sources.add(
                    place < 0
                            ? new ColumnSource.Constant(file.absent(path.getLast()))
                            : new Fitter(file, footer, footer.columns().get(place)).sourceOf(path));
        }
        sources.add(new ColumnSource.Constant(footer.file().partition().getFirst()));
        sources.add(new ColumnSource.RowNumber());
        return sources;
    }

    /** Gives one stored column the structure that the table has now. Its leaves are cast when they are read. */
    private record Fitter(NumberedFile file, Footer footer, FileColumn column) {
        ColumnSource sourceOf(List<NumberedField> path) {
            Shape shape = column.shape();
            if (shape == null) {
                throw SluiceException.data(column.refusal(footer.file()));
            }
            for (NumberedField field : path.subList(1, path.size())) {
                shape = fieldOf(shape, field);
                if (shape == null) {
                    return new ColumnSource.Constant(path.getLast().absent());
                }
            }
            return shape.type().id() == TypeId.NULL
                    ? new ColumnSource.Constant(Value.ofNull(path.getLast().type()))
                    : new ColumnSource.Stored(fit(shape, path.getLast()), path.size() > 1);
        }

        private @Nullable Shape fieldOf(Shape shape, NumberedField field) {
            if (!(shape instanceof Shape.Struct struct)) {
                throw misfit();
            }
            List<NumberedFile.Candidate> candidates = new ArrayList<>();
            for (Shape stored : struct.fields()) {
                candidates.add(new NumberedFile.Candidate(
                        struct.type().fields().get(candidates.size()).name(),
                        column.ids().get(stored)));
            }
            int place = file.find(field, candidates);
            return place < 0 ? null : struct.fields().get(place);
        }

        private Shape fit(Shape stored, NumberedField wanted) {
            Type type = wanted.type();
            if (stored instanceof Shape.Leaf leaf && !type.isNested()) {
                // The time zone of whoever reads it must not decide which instant an older TIMESTAMP is.
                return leaf.type().equals(Type.TIMESTAMP) && type.equals(Type.TIMESTAMPTZ)
                        ? new Shape.Leaf(
                                leaf.chunk(),
                                leaf.format().as(type, leaf.format().form()))
                        : leaf;
            }
            if (stored.type().id() != type.id()) {
                throw misfit();
            }
            if (stored instanceof Shape.Repeated list) {
                Shape element = list.element() instanceof Shape.Struct entry && type.id() == TypeId.MAP
                        ? struct(
                                type.element(),
                                entry,
                                List.of(
                                        fit(
                                                entry.fields().getFirst(),
                                                wanted.parts().getFirst()),
                                        fit(
                                                entry.fields().getLast(),
                                                wanted.parts().getLast())))
                        : fit(list.element(), wanted.parts().getFirst());
                return new Shape.Repeated(type.withParts(List.of(element.type())), list.defined(), element);
            }
            List<Shape> fields = new ArrayList<>();
            for (NumberedField part : wanted.parts()) {
                Shape found = fieldOf(stored, part);
                fields.add(found == null ? new Shape.Absent(part.absent()) : fit(found, part));
            }
            return struct(type, (Shape.Struct) stored, fields);
        }

        private static Shape struct(Type wanted, Shape.Struct stored, List<Shape> fields) {
            List<Shape> read = new ArrayList<>(fields);
            if (fields.stream().allMatch(Shape.Absent.class::isInstance)) {
                read.add(stored.fields().getFirst());
            }
            return new Shape.Struct(
                    wanted.withParts(fields.stream().map(Shape::type).toList()), stored.defined(), read);
        }

        private SluiceException misfit() {
            return SluiceException.data("Column \"" + column.name() + "\" is " + column.storedAs() + " in "
                    + footer.file().path()
                    + ", which does not fit its table. The file does not belong to it, or was replaced");
        }
    }
}
