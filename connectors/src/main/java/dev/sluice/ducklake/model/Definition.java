package dev.sluice.ducklake.model;

import dev.sluice.spi.SortTerm;
import dev.sluice.spi.StoredView;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A schema, a table or a view. Its id is negative until it is committed. */
public sealed interface Definition {
    long id();

    String name();

    /** A schema. Its folder, like a table's, is a whole path. */
    record Schema(long id, String uuid, String name, String folder) implements Definition {}

    /** A table or a view. They share their names. */
    sealed interface Member extends Definition {
        long schemaId();
    }

    /** A view. */
    record View(long id, String uuid, long schemaId, String name, StoredView query) implements Member {}

    /**
     * A table.
     *
     * @param nextColumnId above all that it has ever had
     * @param retyped the columns whose type has ever changed
     */
    record TableDefinition(
            long id,
            String uuid,
            long schemaId,
            String name,
            String folder,
            List<LakeColumn> columns,
            long nextColumnId,
            Set<Long> retyped,
            Partitioning partitioning,
            List<SortTerm> order)
            implements Member {
        public TableDefinition withName(String newName) {
            return new TableDefinition(
                    id, uuid, schemaId, newName, folder, columns, nextColumnId, retyped, partitioning, order);
        }

        public TableDefinition withColumns(List<LakeColumn> newColumns) {
            Map<Long, String> types = new HashMap<>();
            allParts().forEach(part -> types.put(part.id(), part.typeName()));
            Set<Long> changed = new HashSet<>(retyped);
            long next = nextColumnId;
            for (LakeColumn part :
                    newColumns.stream().flatMap(LakeColumn::withAllParts).toList()) {
                next = Math.max(next, part.id() + 1);
                if (!types.getOrDefault(part.id(), part.typeName()).equals(part.typeName())) {
                    changed.add(part.id());
                }
            }
            return new TableDefinition(
                    id, uuid, schemaId, name, folder, newColumns, next, changed, partitioning, order);
        }

        public TableDefinition withLayout(Partitioning newPartitioning, List<SortTerm> newOrder) {
            return new TableDefinition(
                    id, uuid, schemaId, name, folder, columns, nextColumnId, retyped, newPartitioning, newOrder);
        }

        public List<LakeColumn> allParts() {
            return columns.stream().flatMap(LakeColumn::withAllParts).toList();
        }

        public List<LakeColumn> leaves() {
            return allParts().stream().filter(part -> part.parts().isEmpty()).toList();
        }
    }
}
