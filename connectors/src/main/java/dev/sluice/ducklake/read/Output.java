package dev.sluice.ducklake.read;

import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A column that a scan of a lake can give.
 *
 * @param path for a stored one, a column of the table and then the struct fields that lead to it
 */
public record Output(TableColumn column, Kind kind, List<LakeColumn> path) {
    /** Where its values come from. */
    public enum Kind {
        STORED,
        ROW_ID,
        /** The snapshot that added the row or, in a list of deleted rows, deleted it. */
        SNAPSHOT,
        FILE_NAME,
        POSITION,
        /** See {@link Locators}. */
        LOCATOR,
        PART_NUMBER,
        CHANGE_TYPE
    }

    public static List<Output> stored(List<LakeColumn> columns) {
        return columns.stream()
                .map(column -> {
                    String refusal = column.unsupportedType()
                            .map(type -> "Column \"" + column.name() + "\" has the type " + type
                                    + ", which is not supported. Select the other columns by name, or with * EXCLUDE")
                            .orElse(null);
                    return new Output(
                            new TableColumn(column.name(), column.type(), false, refusal),
                            Kind.STORED,
                            List.of(column));
                })
                .toList();
    }

    public static Output of(String name, Kind kind, boolean virtual) {
        Type type = kind == Kind.FILE_NAME || kind == Kind.CHANGE_TYPE ? Type.VARCHAR : Type.BIGINT;
        return new Output(new TableColumn(name, type, false, null, virtual), kind, List.of());
    }

    /** Empty for a field with a default, which an older file has only where the struct is not NULL. */
    public Optional<Output> field(int place) {
        if (kind != Kind.STORED || path.getLast().parts().get(place).initialDefault() != null) {
            return Optional.empty();
        }
        LakeColumn field = path.getLast().parts().get(place);
        return Optional.of(new Output(
                new TableColumn(column.name() + "." + field.name(), field.type(), false, null),
                kind,
                Stream.concat(path.stream(), Stream.of(field)).toList()));
    }

    static Value changeType(boolean deleted, boolean isUpdate) {
        return Value.ofText(
                isUpdate ? (deleted ? "update_preimage" : "update_postimage") : deleted ? "delete" : "insert");
    }
}
