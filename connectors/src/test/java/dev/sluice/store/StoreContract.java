package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every store must do alike. */
abstract class StoreContract {
    final MemoryPool memory = new MemoryPool(128 << 20);
    Store store;
    /** An empty folder, ending in a slash. */
    String root;

    @AfterEach
    void closeStore() {
        store.close();
        assertThat(memory.used()).isZero();
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    static byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(length).nextBytes(bytes);
        return bytes;
    }

    static AbstractThrowableAssert<?, ?> assertFails(ErrorKind kind, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SluiceException.class,
                        e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind));
    }

    static StoredFile write(Store store, MemoryPool memory, String path, byte[] content) {
        try (OutputFile file = store.create(path, memory)) {
            for (int start = 0; start < content.length; start += 100_003) {
                file.write(content, start, Math.min(100_003, content.length - start));
            }
            return file.finish().join();
        } catch (CompletionException e) {
            throw (RuntimeException) e.getCause();
        }
    }

    StoredFile write(String name, byte[] content) {
        return write(store, memory, root + name, content);
    }

    /** The files and folders of all pages, in order and without the root. */
    List<String> list(String prefix, boolean recursive, String after) {
        List<String> all = new ArrayList<>();
        Listing page;
        do {
            page = store.list(
                    root + prefix, recursive, all.isEmpty() ? (after.isEmpty() ? "" : root + after) : all.getLast());
            List<String> files = page.files().stream().map(StoredFile::path).toList();
            assertThat(files).isSortedAccordingTo(PathOrder::compare);
            assertThat(page.folders()).isSortedAccordingTo(PathOrder::compare);
            Stream.concat(files.stream(), page.folders().stream())
                    .sorted(PathOrder::compare)
                    .forEach(all::add);
        } while (page.truncated());
        return all.stream().map(path -> path.substring(root.length())).toList();
    }

    @Test
    void readsBackAnyRangeOfWhatWasWritten() {
        Random random = new Random(1);
        for (int size : new int[] {0, 1, 5000, 8 << 20, (17 << 20) + 1}) {
            byte[] content = randomBytes(size);
            StoredFile file = write("a/b/file", content);
            assertThat(store.stat(file.path())).contains(file);
            assertThat(store.list(root, true, "").files()).containsExactly(file);
            assertThat(Arrays.mismatch(store.get(file.path()).orElseThrow().bytes(), content))
                    .isEqualTo(-1);
            for (int i = 0; i < 4; i++) {
                int from = random.nextInt(size + 1);
                int length = random.nextInt(size - from + 1);
                byte[] into = new byte[length + 3];
                store.read(file, from, into, 2, length);
                assertThat(Arrays.mismatch(into, 2, 2 + length, content, from, from + length))
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void aFileIsInvisibleUntilFinishedAndGoneWhenAbandoned() {
        StoredFile old = write("file", bytes("old"));
        try (OutputFile replacement = store.create(old.path(), memory);
                OutputFile fresh = store.create(root + "new/file", memory)) {
            replacement.write(new byte[9 << 20], 0, 9 << 20);
            fresh.write(bytes("new"), 0, 3);
            assertThat(list("", false, "")).containsExactly("file");
        }
        assertThat(store.list(root, true, "").files()).containsExactly(old);
    }

    @Test
    void missingThingsAreEmpty() {
        write("folder/file", bytes("x"));
        for (String name : List.of("none", "folder", "none/none", "folder/file/below")) {
            assertThat(store.stat(root + name)).isEmpty();
            assertThat(store.get(root + name)).isEmpty();
            store.delete(List.of(root + name));
        }
        assertThat(list("none/", true, "")).isEmpty();
        assertThat(list("", true, "")).containsExactly("folder/file");
    }

    @Test
    void aReplacedOrRemovedFileIsNeverRead() {
        StoredFile first = write("file", bytes("first"));
        store.read(first, 0, new byte[2], 0, 2);
        StoredFile second = write("file", bytes("other"));
        assertFails(ErrorKind.TRY_AGAIN, () -> store.read(first, 2, new byte[2], 0, 2))
                .hasMessageContaining(first.path());
        assertFails(ErrorKind.TRY_AGAIN, () -> store.copy(first, root + "copy"));
        store.delete(List.of(second.path()));
        assertFails(ErrorKind.TRY_AGAIN, () -> store.read(second, 0, new byte[2], 0, 2));
        assertFails(ErrorKind.TRY_AGAIN, () -> store.copy(second, root + "copy"));
        assertThat(list("", false, "")).isEmpty();
    }

    @Test
    void aRangeOutsideTheFileMeansCorruptData() {
        StoredFile file = write("file", bytes("12345"));
        assertFails(ErrorKind.DATA, () -> store.read(file, 3, new byte[3], 0, 3));
        assertFails(ErrorKind.DATA, () -> store.read(file, -1, new byte[3], 0, 3));
    }

    @Test
    void listsByPrefixAndAfterInByteOrder() {
        List<String> names = List.of("a-b", "a.c/x", "a/x", "a/y/z", "a0", "d=1/f", "d=10/f", "d=2/f", "z");
        names.forEach(name -> write(name, bytes(name)));
        for (String prefix : List.of("", "a", "a/", "d=1", "d=1/", "a/y", "q")) {
            for (String after : List.of("", "a", "a/", "a/x", "a/y/", "d=1/f", "d=10", "zz")) {
                for (boolean recursive : new boolean[] {true, false}) {
                    List<String> expected = names.stream()
                            .filter(name -> name.startsWith(prefix))
                            .map(name -> {
                                int slash = name.indexOf('/', prefix.length());
                                return recursive || slash < 0 ? name : name.substring(0, slash + 1);
                            })
                            .filter(name -> name.compareTo(after) > 0)
                            .distinct()
                            .toList();
                    assertThat(list(prefix, recursive, after))
                            .as("%s after %s, %s", prefix, after, recursive)
                            .isEqualTo(expected);
                }
            }
        }
    }

    List<String> oddNames() {
        return List.of("%2F", "5%", "<a&b>'\"", "a\tb", "a\nb", "a b", "a#b?c", "a*~;,:@", "a+b", "x=y");
    }

    @Test
    void oddNamesSurviveEveryCall() {
        List<String> paths = new ArrayList<>();
        for (String name : oddNames()) {
            StoredFile file = write(name + "/" + name, bytes(name));
            StoredFile copy = store.copy(file, file.path() + "2");
            assertThat(store.get(copy.path()).orElseThrow().bytes()).isEqualTo(bytes(name));
            assertThat(store.list(root + name + "/", true, file.path()).files()).containsExactly(copy);
            paths.addAll(List.of(file.path(), copy.path()));
        }
        assertThat(list("", false, ""))
                .isEqualTo(oddNames().stream().map(name -> name + "/").toList());
        store.delete(paths);
        assertThat(list("", false, "")).isEmpty();
    }

    @Test
    void aCopyReplacesItsTargetAndOutlivesItsSource() {
        StoredFile source = write("staged/file", bytes("new"));
        write("out/file", bytes("old"));
        store.copy(source, root + "out/file");
        StoredFile copy = store.copy(source, root + "out/file");
        store.delete(List.of(source.path()));
        assertThat(store.list(root, true, "").files()).containsExactly(copy);
        assertThat(store.get(copy.path()).orElseThrow().bytes()).isEqualTo(bytes("new"));
    }

    @Test
    void aSwapNeedsTheCurrentVersion() {
        String path = root + "control/head";
        String first = store.swap(path, null, bytes("1")).orElseThrow();
        assertThat(store.swap(path, null, bytes("2"))).isEmpty();
        String second = store.swap(path, first, bytes("3")).orElseThrow();
        assertThat(store.swap(path, first, bytes("4"))).isEmpty();
        assertThat(store.get(path).orElseThrow().etag()).isEqualTo(second);
        assertThat(store.get(path).orElseThrow().bytes()).isEqualTo(bytes("3"));
        assertThat(list("", true, "")).containsExactly("control/head");
    }

    @Test
    void racingSwapsLoseNoUpdate() throws Exception {
        String path = root + "counter";
        store.swap(path, null, new byte[] {0});
        Callable<Void> addFive = () -> {
            for (int added = 0; added < 5; ) {
                Store.Content seen = store.get(path).orElseThrow();
                added += store.swap(path, seen.etag(), new byte[] {(byte) (seen.bytes()[0] + 1)})
                                .isPresent()
                        ? 1
                        : 0;
            }
            return null;
        };
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Void> racer : threads.invokeAll(Collections.nCopies(4, addFive))) {
                racer.get();
            }
        }
        assertThat(store.get(path).orElseThrow().bytes()).containsExactly(20);
    }

    @Test
    void anInterruptedCallerIsStoppedAndOthersGoOn() {
        StoredFile file = write("file", bytes("content"));
        byte[] into = new byte[7];
        store.read(file, 0, into, 0, 1);
        Thread.currentThread().interrupt();
        assertFails(ErrorKind.STOPPED, () -> store.read(file, 0, into, 0, 7));
        assertThat(Thread.interrupted()).isTrue();
        store.read(file, 0, into, 0, 7);
        assertThat(into).isEqualTo(bytes("content"));
    }
}
