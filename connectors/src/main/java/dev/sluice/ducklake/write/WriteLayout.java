package dev.sluice.ducklake.write;

import dev.sluice.dataset.HiveSegment;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.Partitioning;
import dev.sluice.ducklake.model.Transforms;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.error.SluiceException;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.TableWrite;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of one write are spread over files.
 *
 * @param spots takes the values of the keys
 * @param fileBytes the size from which a file takes no more rows
 */
public record WriteLayout(
        List<TableWrite.Key> keys, Function<List<Value>, Spot> spots, List<SortTerm> order, long fileBytes) {
    /** A size that no file reaches. */
    public static final long UNLIMITED = 1L << 50;

    /** File systems take names of 255 bytes, and a folder's name only has to be of help to people. */
    private static final int MAX_FOLDER_NAME = 200;

    /** Where a file goes, and what the catalog says of that. */
    public record Spot(String folder, LakeFile.Partition partition) {}

    /** As the table asks. Rows of an older version of its columns are not partitioned or sorted. */
    public static WriteLayout of(TableDefinition table, boolean hasCurrentColumns, LakeOptions options) {
        List<Partitioning.Key> declared =
                hasCurrentColumns ? table.partitioning().keys() : List.of();
        List<TableWrite.Key> keys = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Partitioning.Key key : declared) {
            int place = LakeColumn.placeOf(key.columnId(), table.columns());
            LakeColumn column = table.columns().get(place);
            keys.add(new TableWrite.Key(place, Transforms.of(key.transform(), column)));
            String name = Transforms.folderKey(key.transform(), column.name());
            names.add(names.contains(name) ? name + "_" + column.name() : name);
        }
        boolean hasFolders = options.flag(LakeOptions.HIVE_FOLDERS, table);
        Function<List<Value>, Spot> spots = values -> {
            StringBuilder folder = new StringBuilder(table.folder());
            List<@Nullable String> texts = new ArrayList<>();
            for (String name : names) {
                String text = ValueText.of(values.get(texts.size()));
                if (text != null && text.indexOf(0) >= 0) {
                    throw SluiceException.data(
                            "The partition key \"" + name
                                    + "\" has a value with a NUL character, which a catalog cannot hold. Remove it, as with replace()");
                }
                texts.add(text);
                String segment = HiveSegment.of(name, text == null ? Value.ofNull(Type.VARCHAR) : Value.ofText(text))
                        .name();
                folder.append(hasFolders && segment.length() <= MAX_FOLDER_NAME ? segment + "/" : "");
            }
            return new Spot(
                    folder.toString(),
                    names.isEmpty()
                            ? LakeFile.Partition.NONE
                            : new LakeFile.Partition(table.partitioning().id(), texts));
        };
        boolean sorts = hasCurrentColumns && options.flag(LakeOptions.SORT_ON_INSERT, table);
        return new WriteLayout(
                keys, spots, sorts ? table.order() : List.of(), options.number(LakeOptions.FILE_SIZE, table));
    }
}
