package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.ValueText;
import dev.sluice.type.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The current row of a catalog query. */
public final class Row {
    private final ResultSet rows;

    private interface Cell<T extends @Nullable Object> {
        T get() throws SQLException;
    }

    Row(ResultSet rows) {
        this.rows = rows;
    }

    private static <T extends @Nullable Object> T read(Cell<T> cell) {
        try {
            return cell.get();
        } catch (SQLException e) {
            throw new Sql.Failure(e);
        }
    }

    /** NULL is 0. */
    public long number(int place) {
        return read(() -> rows.getLong(place));
    }

    public long number(String column) {
        return number(placeOf(column));
    }

    public @Nullable Long numberOrNull(int place) {
        long number = number(place);
        return read(rows::wasNull) ? null : number;
    }

    public @Nullable Long numberOrNull(String column) {
        return numberOrNull(placeOf(column));
    }

    public @Nullable String textOrNull(int place) {
        return Row.<@Nullable String>read(() -> rows.getString(place));
    }

    public @Nullable String textOrNull(String column) {
        return textOrNull(placeOf(column));
    }

    /** NULL is empty. */
    public String text(String column) {
        return Objects.toString(textOrNull(column), "");
    }

    byte @Nullable [] bytesOrNull(int place) {
        return Row.<byte @Nullable []>read(() -> rows.getBytes(place));
    }

    public @Nullable Boolean flagOrNull(String column) {
        boolean flag = flag(column);
        return read(rows::wasNull) ? null : flag;
    }

    /** NULL is false. */
    public boolean flag(String column) {
        return read(() -> rows.getBoolean(column));
    }

    /** In microseconds. SQLite has times as text in any zone, so they cannot be compared there. */
    public long time(String column) {
        return ValueText.parse(text(column), Type.TIMESTAMPTZ).word();
    }

    /** The whole path of a row that has {@code path} and {@code path_is_relative}. */
    public String path(String parentFolder) {
        String path = textOrNull("path");
        return path == null ? parentFolder : flag("path_is_relative") ? parentFolder + path : path;
    }

    private int placeOf(String column) {
        return read(() -> rows.findColumn(column));
    }
}
