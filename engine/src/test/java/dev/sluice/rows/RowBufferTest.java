package dev.sluice.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.RandomColumns;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RowBufferTest {
    private static final List<Type> TYPES = List.of(
            Type.BIGINT,
            Type.HUGEINT,
            Type.VARCHAR,
            Type.list(Type.struct(List.of(new Field("a", Type.VARCHAR), new Field("b", Type.list(Type.BIGINT))))),
            Type.map(Type.VARCHAR, Type.HUGEINT));

    @Property(tries = 15, seed = "1")
    void givesBackWhatWasAppendedInAnyOrderAndThenFreesIt(@ForAll long seed) {
        Random random = new Random(seed);
        RandomColumns columns = new RandomColumns(random);
        MemoryPool pool = new MemoryPool(1L << 30);
        RowBuffer buffer = new RowBuffer(TYPES, pool.open("a test"));
        List<List<Value>> expected = new ArrayList<>();
        long spread = 1L << random.nextInt(20);
        for (int batches = 1 + random.nextInt(10); batches > 0; batches--) {
            int size = 1 + random.nextInt(Batch.MAX_ROWS);
            double nullShare = random.nextBoolean() ? 0 : 0.3;
            Batch batch = new Batch(
                    TYPES.stream()
                            .map(type -> columns.vector(type, size, 2, spread, nullShare))
                            .toArray(Vector[]::new),
                    size);
            buffer.append(batch);
            IntStream.range(0, size).mapToObj(batch::row).forEach(expected::add);
        }

        int[] rows = random.ints(Batch.MAX_ROWS, 0, expected.size()).toArray();
        Batch gathered = buffer.newReader().gather(rows, rows.length);
        for (int i = 0; i < rows.length; i++) {
            assertThat(gathered.row(i)).isEqualTo(expected.get(rows[i]));
        }
        assertThat(pool.used()).isEqualTo(buffer.bytes());
        buffer.clear();
        assertThat(pool.used()).isZero();
    }

    @Test
    void namesItsOwnerWhenTheBudgetRunsOut() {
        RowBuffer buffer = new RowBuffer(List.of(Type.BIGINT), new MemoryPool(1 << 20).open("a join"));
        Batch batch = new Batch(new Vector[] {FlatVector.allocate(Type.BIGINT)}, Batch.MAX_ROWS);

        assertThatThrownBy(() -> IntStream.range(0, 100).forEach(_ -> buffer.append(batch)))
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.MEMORY))
                .hasMessageContainingAll("a join", "--memory");
    }
}
