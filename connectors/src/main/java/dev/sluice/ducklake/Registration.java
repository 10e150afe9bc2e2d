package dev.sluice.ducklake;

import dev.sluice.dataset.HiveSegment;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.NameMapping;
import dev.sluice.ducklake.model.Partitioning;
import dev.sluice.ducklake.model.Transforms;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.error.SluiceException;
import dev.sluice.function.Coercion;
import dev.sluice.parquet.read.FileSummary;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fits Parquet files that other tools wrote to a table by the names of their columns, and takes their statistics from their footers. */
record Registration(TableDefinition table, boolean allowsMissing, boolean ignoresExtra, boolean readsFolders) {
    LakeFile describe(FileSummary file) {
        Match match = new Match(file);
        match.siblings(table.columns(), file.columns(), null);
        for (LakeColumn column : table.columns()) {
            LeafSummary values =
                    match.summaries.get(column.withAllParts().toList().getLast().id());
            if (!column.nullable() && (values == null || values.nulls() != 0)) {
                throw SluiceException.data(file.file().path() + " does not show that \"" + column.name()
                        + "\" is never NULL, as the table asks. INSERT its rows instead");
            }
        }
        return new LakeFile(
                -1,
                LakeFile.Content.of(file),
                LakeFile.Life.from(-1),
                null,
                partitionOf(match.summaries),
                new NameMapping(-1, match.entries),
                match.summaries);
    }

    /** A file that holds several values of a key belongs to no partition, and is pruned by its bounds alone. */
    private LakeFile.Partition partitionOf(Map<Long, LeafSummary> summaries) {
        List<@Nullable String> values = new ArrayList<>();
        for (Partitioning.Key key : table.partitioning().keys()) {
            LeafSummary known = summaries.getOrDefault(key.columnId(), LeafSummary.UNKNOWN);
            Value value = known.min();
            if (known.values() != 0
                    && (value == null
                            || !value.equals(known.max())
                            || known.nulls() != 0
                            || value.type().isFloatingPoint())) {
                return LakeFile.Partition.NONE;
            }
            values.add(
                    value == null
                            ? null
                            : Transforms.keyOf(
                                    key.transform(),
                                    table.columns().get(LakeColumn.placeOf(key.columnId(), table.columns())),
                                    value));
        }
        return values.isEmpty()
                ? LakeFile.Partition.NONE
                : new LakeFile.Partition(table.partitioning().id(), values);
    }

    private final class Match {
        final List<NameMapping.Entry> entries = new ArrayList<>();
        final Map<Long, LeafSummary> summaries = new HashMap<>();
        private final FileSummary file;
        private final String path;

        Match(FileSummary file) {
            this.file = file;
            path = file.file().path();
        }

        void siblings(List<LakeColumn> columns, List<FileSummary.Part> stored, @Nullable Long parent) {
            List<FileSummary.Part> extra = new ArrayList<>(stored);
            for (LakeColumn column : columns) {
                Optional<FileSummary.Part> part = stored.stream()
                        .filter(candidate -> candidate.name().equalsIgnoreCase(column.name()))
                        .findFirst();
                Optional<Value> inPath =
                        parent == null && readsFolders && !column.type().isNested()
                                ? HiveSegment.valueIn(path, column.name(), column.type())
                                : Optional.empty();
                if (part.isPresent()) {
                    extra.remove(part.get());
                    fit(column, part.get(), parent);
                } else if (inPath.isPresent()) {
                    entries.add(new NameMapping.Entry(entries.size(), column.name(), column.id(), null, true));
                    summaries.put(column.id(), LeafSummary.of(inPath.get(), file.rows()));
                } else if (!allowsMissing) {
                    throw SluiceException.data(path + " lacks the column \"" + column.name() + "\" of the table \""
                            + table.name() + "\". Add allow_missing => true to leave it empty");
                } else if (parent == null && column.parts().isEmpty()) {
                    summaries.put(column.id(), LeafSummary.of(column.initialValue(), file.rows()));
                }
            }
            if (!extra.isEmpty() && !ignoresExtra) {
                throw SluiceException.data(
                        path + " has the column \"" + extra.getFirst().name() + "\", which the table \"" + table.name()
                                + "\" lacks. Add it, or add ignore_extra_columns => true");
            }
        }

        private void fit(LakeColumn column, FileSummary.Part part, @Nullable Long parent) {
            long number = entries.size();
            entries.add(new NameMapping.Entry(number, part.name(), column.id(), parent, false));
            Type type = column.type();
            if (type.isNested() ? type.id() != part.type().id() : !holds(type, part.type())) {
                throw SluiceException.data("The column \"" + part.name() + "\" is " + part.type() + " in " + path
                        + ", which does not fit the " + type + " that it is in the table \"" + table.name()
                        + "\". Widen the table's column, or INSERT the rows with a cast");
            }
            if (part.values() != null) {
                summaries.put(column.id(), ValueText.storable(part.values(), type));
            } else if (type.id() == TypeId.STRUCT) {
                siblings(column.parts(), part.parts(), number);
            } else {
                for (int i = 0; i < part.parts().size(); i++) {
                    fit(column.parts().get(i), part.parts().get(i), number);
                }
            }
        }

        /** Parquet's milliseconds are read as a TIMESTAMP, and its exact form of a HUGEINT is a DECIMAL. */
        private static boolean holds(Type column, Type stored) {
            return (Coercion.isLossless(stored, column) && column.isInstant() == stored.isInstant())
                    || stored.id() == TypeId.NULL
                    || (column.id() == TypeId.VARCHAR && stored.id() == TypeId.JSON)
                    || (column.id() == TypeId.HUGEINT && stored.id() == TypeId.DECIMAL && stored.scale() == 0);
        }
    }
}
