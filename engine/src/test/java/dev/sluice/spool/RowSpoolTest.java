package dev.sluice.spool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.RandomColumns;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowSpoolTest {
    private static final List<Type> TYPES = List.of(
            Type.BIGINT,
            Type.HUGEINT,
            Type.VARCHAR,
            Type.list(Type.struct(List.of(new Field("a", Type.VARCHAR), new Field("b", Type.list(Type.BIGINT))))));

    @Property(tries = 12, seed = "4")
    void givesBackPiecesOfAnySizeInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        RandomColumns columns = new RandomColumns(random);
        MemoryPool pool = new MemoryPool(1L << 28);
        MemoryAccount memory = pool.open("a test");
        RowSpool spool = new RowSpool(TYPES, memory);
        List<List<Value>> expected = new ArrayList<>();
        for (int pieces = random.nextInt(40); pieces > 0; pieces--) {
            int size = 1 + random.nextInt(random.nextInt(4) == 0 ? Batch.MAX_ROWS : 40);
            long spread = 1L << random.nextInt(62);
            double nullShare = random.nextInt(3) / 2.0;
            Batch batch = new Batch(
                    TYPES.stream()
                            .map(type -> columns.vector(type, size, -5, spread, nullShare))
                            .toArray(Vector[]::new),
                    size);
            spool.append(batch);
            IntStream.range(0, size).mapToObj(batch::row).forEach(expected::add);
        }

        List<List<Value>> read = new ArrayList<>();
        try (SpoolReader reader = new SpoolReader(TYPES, new int[] {3, 2, 1, 0}, memory)) {
            reader.drain(
                    spool,
                    batch -> IntStream.range(0, batch.size())
                            .forEach(row -> read.add(List.copyOf(batch.row(row).reversed()))));
        }
        assertThat(read).isEqualTo(expected);
        assertThat(pool.used()).isZero();
    }

    @Test
    void holdsManyTimesTheBudgetAndLeavesNoFile(@TempDir Path folder) {
        MemoryPool pool = new MemoryPool(1 << 20);
        pool.spillSpace().setDirectory(folder);
        try (MemoryAccount memory = pool.open("a test")) {
            RowSpool spool = filled(memory, 1000);
            assertThat(pool.spillSpace().used()).isGreaterThan(10L << 20);
            assertThat(folder).isEmptyDirectory();

            Random random = new Random(1);
            new SpoolReader(spool.types(), memory)
                    .drain(
                            spool,
                            batch -> assertThat(Arrays.copyOf(((WordVector) batch.column(0)).words(), batch.size()))
                                    .isEqualTo(random.longs(batch.size()).toArray()));
        }
        assertThat(pool.used()).isZero();
        assertThat(pool.spillSpace().used()).isZero();
    }

    @Test
    void namesTheOperatorAndTheSettingAtTheSpillLimit() {
        MemoryPool pool = new MemoryPool(1 << 20);
        pool.spillSpace().setLimit(10_000_000);
        try (MemoryAccount memory = pool.open("a sort")) {
            assertThatThrownBy(() -> filled(memory, 1000))
                    .isInstanceOfSatisfying(
                            SluiceException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.MEMORY))
                    .hasMessageContainingAll("a sort", "--max-temp");
        }
    }

    private static RowSpool filled(MemoryAccount memory, int batches) {
        Random random = new Random(1);
        RowSpool spool = new RowSpool(List.of(Type.BIGINT), memory);
        WordVector words = new WordVector(Type.BIGINT, Batch.MAX_ROWS);
        for (int i = 0; i < batches; i++) {
            Arrays.setAll(words.words(), _ -> random.nextLong());
            spool.append(new Batch(new Vector[] {words}, Batch.MAX_ROWS));
        }
        return spool;
    }
}
