package dev.sluice.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.evaluate.Evaluator;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.function.Casts;
import dev.sluice.parquet.decode.ColumnDecoder;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of a scan for one worker: a constant from the path, or decoded and, if the file's type is narrower, cast. */
final class ScanColumn {
    private final int place;
    private final TableColumn column;
    private final int keyIndex;
    private final Fetcher fetcher;
    private @Nullable RowGroupPlan rowGroup;
    private @Nullable DictionaryVector constant;
    private @Nullable SegmentedChunk bytes;
    private @Nullable ColumnDecoder decoder;
    private @Nullable Evaluator widening;

    ScanColumn(int place, ColumnMatcher matcher, Fetcher fetcher) {
        this.place = place;
        this.fetcher = fetcher;
        column = matcher.wanted().get(place);
        keyIndex = matcher.keyIndex(place);
    }

    void enter(RowGroupPlan next) {
        rowGroup = next;
        Chunk chunk = next.chunks().get(place);
        if (chunk == null) {
            // Keeping the same dictionary through a partition keeps what operators have worked out for it.
            Value value = next.file().partition().get(keyIndex);
            constant = constant != null && constant.get(0).equals(value) ? constant : DictionaryVector.constant(value);
            return;
        }
        if (decoder == null || !decoder.format().equals(chunk.format())) {
            if (decoder != null) {
                decoder.close();
            }
            decoder = new ColumnDecoder(chunk.format(), fetcher.memory());
            widening = chunk.format().type().equals(column.type())
                    ? null
                    : castFrom(chunk.format().type());
        }
        bytes = new SegmentedChunk(chunk, fetcher.isRemote(next.file()));
        decoder.startChunk(bytes, chunk.codec());
    }

    private Evaluator castFrom(Type stored) {
        Symbol input = new Symbol(column.name(), stored);
        return Evaluators.compile(
                new Expr.Call(Casts.between(stored, column.type(), false), List.of(input), null), List.of(input));
    }

    Vector read(long firstRow, int length, int[] rows, int count) {
        if (constant != null) {
            return constant;
        }
        try {
            Vector stored = requireNonNull(decoder).read(firstRow, length, rows, count);
            return widening == null ? stored : widening.evaluate(new Batch(new Vector[] {stored}, count));
        } catch (SluiceException e) {
            if (e.kind() != ErrorKind.DATA) {
                throw e;
            }
            RowGroupPlan failed = requireNonNull(rowGroup);
            throw new SluiceException(
                    ErrorKind.DATA,
                    failed.file().path() + ", column \"" + column.name() + "\" in row group " + failed.index() + ": "
                            + e.getMessage(),
                    e);
        }
    }

    void leave() {
        if (bytes != null) {
            bytes.close();
            bytes = null;
        }
    }
}
