package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @BeforeEach
    void open() {
        store = new Stores();
        root = folder + "/";
    }

    @Test
    void followsLinksButNotInCircles() throws IOException {
        write("a/file", bytes("x"));
        Files.createSymbolicLink(folder.resolve("a/up"), folder);
        Files.createSymbolicLink(folder.resolve("b"), folder.resolve("a"));
        Files.createSymbolicLink(folder.resolve("self"), folder.resolve("self"));
        Files.createSymbolicLink(folder.resolve("dangling"), folder.resolve("none"));
        Files.createDirectories(folder.resolve("empty/too"));
        assertThat(list("", true, "")).containsExactly("a/file", "b/file");
        assertThat(list("", false, "")).containsExactly("a/", "b/");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFolderWhoseNameIsNotTextIsNeverSkipped() throws IOException {
        Path latin1 = Files.createDirectory(Path.of(URI.create(folder.toUri() + "city=K%F6ln")));
        Files.write(latin1.resolve("file"), bytes("x"));
        assertThatThrownBy(() -> list("", true, ""))
                .isInstanceOf(SluiceException.class)
                .hasMessageContaining("city=K");
    }

    @Test
    void keepsRelativePathsRelative() {
        assertThat(store.list("pom.x", false, "").files())
                .extracting(StoredFile::path)
                .containsExactly("pom.xml");
    }

    @Test
    void removesEmptiedFoldersExceptTheUsersOwn() throws IOException {
        Files.createDirectories(folder.resolve("mine/d=1"));
        Files.createDirectories(folder.resolve("elsewhere"));
        Files.createDirectories(folder.resolve("_sluice/dead-run"));
        Files.createSymbolicLink(folder.resolve("d=2"), folder.resolve("elsewhere"));
        store.delete(Stream.of("mine/d=1/f", "made/deep/f", "d=2/f", "_sluice/dead-run/f")
                .map(name -> write(name, bytes("x")).path())
                .toList());
        store.create(root + "abandoned/file", memory).close();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("mine", "elsewhere", "d=2");
        assertThat(folder.resolve("mine")).isEmptyDirectory();
    }

    @Test
    void keepsFewFilesOpen() throws IOException {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getOpenFileDescriptorCount();
        for (int i = 0; i < 300; i++) {
            Files.write(folder.resolve("f" + i), bytes("x"));
            store.read(store.stat(root + "f" + i).orElseThrow(), 0, new byte[1], 0, 1);
        }
        assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + 100);
    }

    @Test
    void explainsPathsThatCannotBeWritten() {
        write("a/file", bytes("x"));
        assertFails(ErrorKind.USAGE, () -> write("a", bytes("x"))).hasMessageContaining("is a folder");
        assertFails(ErrorKind.USAGE, () -> write("a/file/below", bytes("x"))).hasMessageContaining("is not a folder");
        assertFails(ErrorKind.USAGE, () -> write("n".repeat(300), bytes("x")));
        assertFails(ErrorKind.USAGE, () -> write("nul\0", bytes("x")));
        assertFails(ErrorKind.USAGE, () -> store.stat("gs://bucket/key")).hasMessageContaining("gs://");
        assertThat(folder.toFile().list()).containsExactly("a");
    }

    @Test
    void ordersPathsByTheirUtf8Bytes() {
        Random random = new Random(2);
        int[] letters = {'/', 'a', 0xE9, 0xD7FF, 0xFFFD, 0x10000, 0x10001, 0x1F600};
        Supplier<String> text = () -> new String(
                random.ints(3, 0, letters.length).map(i -> letters[i]).toArray(), 0, random.nextInt(4));
        for (int i = 0; i < 2000; i++) {
            String left = text.get();
            String right = text.get();
            assertThat(Integer.signum(PathOrder.compare(left, right)))
                    .isEqualTo(Integer.signum(Arrays.compareUnsigned(bytes(left), bytes(right))));
        }
    }
}
