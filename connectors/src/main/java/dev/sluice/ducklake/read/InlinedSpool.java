package dev.sluice.ducklake.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.ducklake.model.InlinedRow;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spool.RowSpool;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds a scan's columns of the rows that are in the catalog, within the memory budget. */
public final class InlinedSpool {
    private static final int BATCH_ROWS = 256;

    private final List<Output> outputs;
    private final RowSource source;
    private final List<LakeColumn> columns;
    private final RowSpool spool;
    private final FlatVector[] batch;
    private int count;

    InlinedSpool(List<Output> outputs, RowSource source, MemoryAccount memory) {
        this.outputs = outputs;
        this.source = source;
        Map<Long, LakeColumn> byId = new LinkedHashMap<>();
        outputs.stream()
                .flatMap(output -> output.path().stream().limit(1))
                .forEach(column -> byId.put(column.id(), column));
        columns = List.copyOf(byId.values());
        spool = new RowSpool(
                outputs.stream().map(output -> output.column().type()).toList(), memory);
        batch = new FlatVector[outputs.size()];
    }

    /** Those of the table's columns that a row must have. */
    public List<LakeColumn> columns() {
        return columns;
    }

    /** Forgets all rows, for a catalog transaction that starts again. */
    public void clear() {
        count = 0;
        spool.clear();
    }

    /** Adds the row or, with {@code deleted}, its deletion. */
    public void add(InlinedRow row, boolean deleted) {
        for (int i = 0; i < batch.length; i++) {
            if (count == 0) {
                batch[i] = FlatVector.allocate(outputs.get(i).column().type(), BATCH_ROWS);
            }
            batch[i].set(count, valueOf(outputs.get(i), row, deleted));
        }
        if (++count == BATCH_ROWS) {
            flush();
        }
    }

    private Value valueOf(Output output, InlinedRow row, boolean deleted) {
        long snapshot = deleted ? requireNonNull(row.end()) : row.begin();
        Type type = output.column().type();
        return switch (output.kind()) {
            case STORED -> {
                Value value = Value.ofChildren(Type.NULL, row.values());
                List<LakeColumn> siblings = columns;
                for (LakeColumn step : output.path()) {
                    value = value.isNull()
                            ? Value.ofNull(step.type())
                            : value.children().get(LakeColumn.placeOf(step.id(), siblings));
                    siblings = step.parts();
                }
                yield value;
            }
            case ROW_ID -> Value.ofWord(type, row.rowId());
            case SNAPSHOT -> snapshot < 0 ? Value.ofNull(type) : Value.ofWord(type, snapshot);
            case LOCATOR -> Value.ofWord(type, Locators.inlined(row.rowId()));
            case CHANGE_TYPE -> Output.changeType(deleted, source.isUpdate(snapshot, row.rowId()));
            case FILE_NAME, POSITION, PART_NUMBER -> Value.ofNull(type);
        };
    }

    private void flush() {
        if (count > 0) {
            spool.append(new Batch(batch, count));
            count = 0;
        }
    }

    RowSpool sealed() {
        flush();
        spool.seal();
        return spool;
    }
}
