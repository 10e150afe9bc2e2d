package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.ErrorKind;
import dev.sluice.testkit.s3.MinioServer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class S3StoreTest extends StoreContract {
    private final MinioServer minio = MinioServer.shared();
    private final String bucket = minio.newBucket();

    @BeforeEach
    void open() {
        Stores.warmUp();
        store = new Stores(minio.environment());
        root = "s3://" + bucket + "/lake/";
    }

    @Override
    List<String> oddNames() {
        return Stream.concat(super.oddNames().stream(), Stream.of("y\r", "z\u0001", "ü", "\uFFFD", "😀"))
                .toList();
    }

    @Test
    void agreesWithTheSdkOnKeys() {
        oddNames().forEach(name -> write(name, bytes(name)));
        assertThat(minio.keys(bucket, ""))
                .isEqualTo(oddNames().stream().map(name -> "lake/" + name).toList());
    }

    @Test
    void aThousandSmallFilesAreCheapAndListInPages() {
        List<String> names = IntStream.range(1000, 2010).mapToObj(i -> "f" + i).toList();
        List<OutputFile> files =
                names.stream().map(name -> store.create(root + name, memory)).toList();
        files.forEach(file -> file.write(new byte[300], 0, 300));
        assertThat(memory.used()).isLessThan(1 << 20);
        files.stream().map(OutputFile::finish).toList().forEach(CompletableFuture::join);
        assertThat(list("", true, "")).isEqualTo(names);
        store.delete(names.stream().map(name -> root + name).toList());
        assertThat(minio.keys(bucket, "")).isEmpty();
        StoreStatistics asked = ((Stores) store).statistics();
        assertThat(List.of(asked.puts() - asked.retries(), asked.lists(), asked.deletes(), asked.bytesWritten()))
                .containsExactly(1010L, 2L, 2L, 303_000L);
    }

    @Test
    void folderMarkersAndBucketsAreNotFiles() {
        minio.put(bucket, "lake/d=1/", new byte[0]);
        assertThat(list("", true, "")).isEmpty();
        assertThat(store.stat(root + "d=1/")).isEmpty();
        assertThat(store.get("s3://" + bucket)).isEmpty();
        assertFails(ErrorKind.USAGE, () -> store.create("s3://" + bucket, memory));
        store.delete(List.of(root + "d=1/", "s3://" + bucket + "/"));
        assertThat(minio.keys(bucket, "")).isEmpty();
    }

    @Test
    void aMissingBucketIsMissingData() {
        assertFails(ErrorKind.DATA, () -> store.list("s3://no-such-bucket/a", true, ""))
                .hasMessageContainingAll(
                        "s3://no-such-bucket/a", minio.endpoint().toString(), "NoSuchBucket");
        assertFails(ErrorKind.DATA, () -> store.get("s3://no-such-bucket/a"));
        assertFails(ErrorKind.DATA, () -> store.swap("s3://no-such-bucket/a", null, bytes("x")));
        assertFails(ErrorKind.DATA, () -> write(store, memory, "s3://no-such-bucket/a", new byte[7 << 20]));
    }

    @Test
    void wrongKeysAreRefusedWhateverTheSizeOfTheUpload() {
        Map<String, String> environment = new HashMap<>(minio.environment());
        environment.put("AWS_SECRET_ACCESS_KEY", "wrong");
        try (Stores denied = new Stores(environment)) {
            for (int size : new int[] {1, 7 << 20, 30 << 20}) {
                assertFails(ErrorKind.USAGE, () -> write(denied, memory, root + "file", new byte[size]))
                        .hasMessageContainingAll(root + "file", "credentials");
            }
            assertFails(ErrorKind.USAGE, () -> denied.stat(root + "file"));
        }
    }

    @Test
    void copiesStayWithinOneStore() {
        StoredFile file = write("file", bytes("x"));
        assertFails(ErrorKind.USAGE, () -> store.copy(file, "target/copy")).hasMessageContaining("different stores");
    }
}
