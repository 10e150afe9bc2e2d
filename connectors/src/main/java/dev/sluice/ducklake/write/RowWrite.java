package dev.sluice.ducklake.write;

import dev.sluice.ducklake.read.Locators;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.TableWrite;
import dev.sluice.type.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** One statement's new rows, and the locators of those that it removes. */
public final class RowWrite implements TableWrite {
    private final NewRows rows;
    private final Consumer<RowWrite> onApply;
    private final Map<Integer, RoaringBitmap> removedFromFiles = new HashMap<>();
    private final Set<Long> removedInlined = new HashSet<>();

    public RowWrite(NewRows rows, Consumer<RowWrite> onApply) {
        this.rows = rows;
        this.onApply = onApply;
    }

    /** Places, by the numbers of the files. */
    public Map<Integer, RoaringBitmap> removedFromFiles() {
        return removedFromFiles;
    }

    /** Row ids. */
    public Set<Long> removedInlined() {
        return removedInlined;
    }

    @Override
    public List<Field> columns() {
        return rows.columns();
    }

    @Override
    public List<Key> keys() {
        return rows.keys();
    }

    @Override
    public List<SortTerm> order() {
        return rows.order();
    }

    @Override
    public NewRows target() {
        return rows;
    }

    @Override
    public synchronized void remove(long[] locators, int count, boolean[] first) {
        RoaringBitmap places = null;
        int file = -1;
        for (int i = 0; i < count; i++) {
            long locator = locators[i];
            if (Locators.isInlined(locator)) {
                first[i] = removedInlined.add(Locators.rowId(locator));
                continue;
            }
            if (places == null || Locators.fileNumber(locator) != file) {
                file = Locators.fileNumber(locator);
                places = removedFromFiles.computeIfAbsent(file, _ -> new RoaringBitmap());
            }
            first[i] = places.checkedAdd(Locators.position(locator));
        }
    }

    @Override
    public void apply() {
        onApply.accept(this);
    }

    @Override
    public void close() {
        rows.close();
    }
}
