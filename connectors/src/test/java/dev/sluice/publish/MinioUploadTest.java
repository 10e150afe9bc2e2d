package dev.sluice.publish;

import static dev.sluice.dataset.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.dataset.WatchedStore;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.Stores;
import dev.sluice.testkit.s3.MinioServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Prepared uploads on a real server, where every file counts as large. */
class MinioUploadTest {
    private final MinioServer minio = MinioServer.shared();
    private final String bucket = minio.newBucket();
    private final String lake = "s3://" + bucket + "/";
    private final Store store = new Stores(minio.environment());
    private final WatchedStore watched = new WatchedStore(store);
    private final Job job = new Job(watched, Job.settings(Duration.ofHours(1)).withLargeFileBytes(1));

    @AfterEach
    void close() {
        store.close();
    }

    private List<String> openUploads() {
        assertThat(watched.paths("start")).isNotEmpty();
        return watched.paths("start").stream()
                .flatMap(path -> minio.openUploads(bucket, path.substring(lake.length())).stream())
                .toList();
    }

    private void assertSettled(String... words) {
        assertThat(openUploads()).isEmpty();
        assertThat(Job.readAsOthers(store, lake)).containsExactly(words);
        assertThat(minio.keys(bucket, "_sluice/")).allMatch(key -> key.endsWith(".json"));
    }

    @ParameterizedTest
    @CsvSource({
        "start, true, old",
        "parts, true, old",
        "swap, true, new",
        "complete, true, new",
        "parts, false, old",
        "complete, false, old"
    })
    void noUploadOutlastsAFailureOrAKillAndRecovery(String lastCall, boolean killed, String outcome) {
        new Job(store)
                .copy(Job.byDay(lake + "t", WriteMode.CREATE), "old", 1, 2)
                .commit();
        job.copy(Job.byDay(lake + "t", WriteMode.OVERWRITE), "new", 1, 2);
        AtomicBoolean struck = new AtomicBoolean();
        watched.oneAtATime()
                .before(_ -> failIf(killed && struck.get()))
                .after(call -> failIf(call.method().equals(lastCall) && !struck.getAndSet(true)));
        assertRefused(job::commit, ErrorKind.TRY_AGAIN, "Failed");

        if (killed) {
            assertThat(openUploads()).isNotEmpty();
            Recovery.run(store, lake + "t", Job.settings(Duration.ofMillis(40)));
        }
        assertSettled(outcome + 1, outcome + 2);
        assertThat(watched.paths("copy")).isEmpty();
    }

    private static void failIf(boolean fails) {
        if (fails) {
            throw new SluiceException(ErrorKind.TRY_AGAIN, "Failed");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatWasReadIsReplacedOnlyIfItIsStillThere(boolean cutIn) {
        String path = lake + "f.parquet";
        Job.put(store, path, "a");
        job.copyWhole(Job.whole(path, WriteMode.CREATE), job.read(path).getFirst() + "+");
        watched.before(call -> {
            if (cutIn && call.method().equals("complete")) {
                Job.put(store, path, "other");
            }
        });
        if (cutIn) {
            assertRefused(job::commit, ErrorKind.TRY_AGAIN, "f.parquet");
        } else {
            job.commit();
        }
        assertSettled(cutIn ? "other" : "a+");
    }
}
