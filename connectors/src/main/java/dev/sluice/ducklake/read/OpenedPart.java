package dev.sluice.ducklake.read;

import dev.sluice.dataset.HiveSegment;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.NameMapping;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.parquet.read.NumberedField;
import dev.sluice.parquet.read.NumberedFile;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A file of one scan, as the Parquet reader asks about it. */
final class OpenedPart implements NumberedFile {
    final FilePart part;
    private final TableDefinition table;
    private final MemoryAccount memory;
    private volatile @Nullable RoaringBitmap marked;

    OpenedPart(FilePart part, TableDefinition table, MemoryAccount memory) {
        this.part = part;
        this.table = table;
        this.memory = memory;
    }

    /** Known from the time that the file is opened. */
    @Nullable
    RoaringBitmap marked() {
        return marked;
    }

    @Override
    public void prepare() {
        if (part.marked() != null && marked == null) {
            RoaringBitmap places = part.marked().get();
            memory.reserve(places.getLongSizeInBytes());
            marked = places;
        }
    }

    @Override
    public StoredFile stored() {
        return part.file().content().stored();
    }

    @Override
    public long footerBytes() {
        return part.file().content().footerBytes();
    }

    @Override
    public ColumnBounds bounds(NumberedField field) {
        return RowFilter.boundsOf(part.file().summaries().get((long) field.id()), field.type());
    }

    @Override
    public int find(NumberedField field, List<Candidate> siblings) {
        NameMapping mapping = part.file().mapping();
        if (mapping != null) {
            return mapping.of(field.id())
                    .filter(entry -> !entry.isPartition())
                    .map(entry -> placeOf(siblings, sibling -> sibling.name().equalsIgnoreCase(entry.name())))
                    .orElse(-1);
        }
        return siblings.stream().anyMatch(sibling -> sibling.id() != null)
                ? placeOf(siblings, sibling -> Objects.equals(sibling.id(), field.id()))
                : byPosition(field, siblings.size());
    }

    private static int placeOf(List<Candidate> siblings, Predicate<Candidate> test) {
        return IntStream.range(0, siblings.size())
                .filter(i -> test.test(siblings.get(i)))
                .findFirst()
                .orElse(-1);
    }

    private int byPosition(NumberedField field, int count) {
        List<LakeColumn> all = table.allParts();
        if (all.size() != table.nextColumnId() - 1) {
            throw SluiceException.data(
                    stored().path()
                            + " has no field ids and no name mapping, and its table has lost columns, so its own cannot be told apart");
        }
        int place = Stream.concat(Stream.of(table.columns()), all.stream().map(LakeColumn::parts))
                .mapToInt(siblings -> LakeColumn.placeOf(field.id(), siblings))
                .max()
                .orElse(-1);
        return place < count ? place : -1;
    }

    @Override
    public Value absent(NumberedField field) {
        NameMapping mapping = part.file().mapping();
        return Optional.ofNullable(mapping)
                .flatMap(names -> names.of(field.id()))
                .filter(NameMapping.Entry::isPartition)
                .map(entry -> HiveSegment.valueIn(stored().path(), entry.name(), field.type())
                        .orElseThrow(() -> SluiceException.data("The path " + stored().path() + " has no folder \""
                                + entry.name() + "=\" with a value of type " + field.type())))
                .orElse(field.absent());
    }
}
