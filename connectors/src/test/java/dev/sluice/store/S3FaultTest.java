package dev.sluice.store;

import static dev.sluice.store.StoreContract.assertFails;
import static dev.sluice.store.StoreContract.bytes;
import static dev.sluice.store.StoreContract.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.ErrorKind;
import dev.sluice.memory.MemoryPool;
import dev.sluice.testkit.s3.Fault;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.testkit.s3.RecordingProxy;
import dev.sluice.testkit.s3.RecordingProxy.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;

@Timeout(120)
@SuppressWarnings("UnnecessaryLambda") // The predicates are combined with and() and or().
class S3FaultTest {
    private static final int ALWAYS = Integer.MAX_VALUE;
    private static final byte[] SMALL = randomBytes(100_000);
    private static final byte[] TWO_PARTS = randomBytes(9 << 20);
    private static final Predicate<Request> START = request -> request.query().startsWith("uploads");
    private static final Predicate<Request> PART = request -> request.query().contains("partNumber");
    private static final Predicate<Request> COMPLETE =
            request -> request.method().equals("POST") && request.query().contains("uploadId");
    private static final Predicate<Request> COPY = request -> request.headers().containsKey("x-amz-copy-source");
    private static final Predicate<Request> DELETE = request -> request.query().startsWith("delete");

    private final MinioServer minio = MinioServer.shared();
    private final String bucket = minio.newBucket();
    private final String root = "s3://" + bucket + "/";
    private final RecordingProxy proxy = new RecordingProxy(minio);
    private final MemoryPool memory = new MemoryPool(128 << 20);
    private final ExecutorService background = Executors.newVirtualThreadPerTaskExecutor();
    private S3Store store = open(proxy.environment(), Duration.ofSeconds(30));

    private S3Store open(Map<String, String> environment, Duration silence) {
        return new S3Store(environment, new S3Limits(silence, Duration.ofMillis(1), 5 << 20, 5 << 20), background);
    }

    @AfterEach
    void close() {
        background.close();
        store.close();
        proxy.close();
        assertThat(memory.used()).isZero();
    }

    private StoredFile write(String name, byte[] content) {
        return StoreContract.write(store, memory, root + name, content);
    }

    private byte[] read(StoredFile file) {
        byte[] into = new byte[(int) file.size()];
        store.read(file, 0, into, 0, into.length);
        return into;
    }

    private void assertStored(String key, byte[] content) {
        assertThat(Arrays.mismatch(minio.get(bucket, key), content)).isEqualTo(-1);
    }

    @Test
    void everyCallOutlastsThrottling() {
        List<Predicate<Request>> kinds = List.of(
                START,
                COPY,
                PART,
                COMPLETE,
                DELETE,
                Request::isList,
                Request::isRead,
                request -> request.method().equals("HEAD"),
                request -> request.path().endsWith("head"));
        kinds.forEach(kind -> proxy.inject(kind, 2, Fault.error(503, "SlowDown")));
        proxy.inject(PART, 1, Fault.error(400, "RequestTimeout"));
        proxy.inject(request -> request.path().endsWith("head"), 1, Fault.error(409, "ConditionalRequestConflict"));

        StoredFile large = write("large", TWO_PARTS);
        StoredFile copy = store.copy(write("small", SMALL), root + "copy");
        assertThat(store.stat(large.path())).contains(large);
        assertThat(read(copy)).isEqualTo(SMALL);
        assertThat(store.swap(root + "head", null, bytes("1"))).isPresent();
        store.delete(List.of(root + "small", root + "head"));
        assertThat(store.list(root, true, "").files()).containsExactly(copy, large);
        assertStored("large", TWO_PARTS);
        assertThat(store.statistics().retries()).isEqualTo(2 * kinds.size() + 2);
        assertThat(store.statistics().requests()).isEqualTo(proxy.requests().size());
    }

    @Test
    void anErrorInsideA200IsAnError() {
        proxy.inject(COMPLETE, 1, Fault.error(200, "InternalError"));
        proxy.inject(COPY, 1, Fault.error(200, "InternalError"));
        proxy.inject(COPY, 1, Fault.reply(200, Map.of(), "  "));
        write("large", TWO_PARTS);
        StoredFile copy = store.copy(write("small", SMALL), root + "copy");
        assertStored("large", TWO_PARTS);
        assertStored("copy", SMALL);

        proxy.inject(COMPLETE.or(COPY), ALWAYS, Fault.error(200, "InternalError"));
        assertFails(ErrorKind.TRY_AGAIN, () -> store.copy(copy, root + "never")).hasMessageContaining("10 attempts");
        assertFails(ErrorKind.TRY_AGAIN, () -> write("never", TWO_PARTS));
        assertThat(minio.keys(bucket, "never")).isEmpty();
        assertThat(minio.openUploads(bucket, "never")).isEmpty();
    }

    @Test
    void aCutOrStalledBodyIsResumed() {
        StoredFile file = write("file", SMALL);
        store = open(proxy.environment(), Duration.ofSeconds(1));
        proxy.reset();
        proxy.inject(Request::isRead, 1, Fault.cutBody());
        proxy.inject(Request::isRead, 1, Fault.stallBody());
        assertThat(read(file)).isEqualTo(SMALL);
        assertThat(proxy.requests())
                .extracting(Request::range)
                .containsSubsequence("bytes=0-99999", "bytes=50000-99999", "bytes=75000-99999");
        assertThat(proxy.requests())
                .allMatch(request -> request.headers().getFirst("If-Match").contains(file.etag()));
        assertThat(store.statistics().bytesRead()).isEqualTo(SMALL.length);
    }

    @Test
    void wholeRepliesAreNeverTakenCut() {
        StoredFile file = write("file", SMALL);
        proxy.inject(Request::isRead, 1, Fault.cutBody());
        proxy.inject(Request::isList, 1, Fault.cutBody());
        assertThat(store.get(file.path()).orElseThrow().bytes()).isEqualTo(SMALL);
        assertThat(store.list(root, true, "").files()).containsExactly(file);
    }

    @Test
    void aResumedReadNeverMixesVersions() {
        StoredFile file = write("file", SMALL);
        proxy.inject(Request::isRead, 1, Fault.cutBody());
        proxy.inject(Request::isRead, 1, Fault.before(() -> minio.put(bucket, "file", new byte[SMALL.length])));
        assertFails(ErrorKind.TRY_AGAIN, () -> read(file)).hasMessageContaining("replaced");
    }

    @Test
    void aServerThatIgnoresConditionOrRangeIsCaught() {
        StoredFile file = write("file", bytes("abcd"));
        proxy.inject(Request::isRead, 1, Fault.reply(200, Map.of("ETag", List.of("other")), "wxyz"));
        proxy.inject(Request::isRead, 1, Fault.reply(200, Map.of("ETag", List.of(file.etag())), "abcd"));
        assertFails(ErrorKind.TRY_AGAIN, () -> read(file));
        assertFails(ErrorKind.USAGE, () -> store.read(file, 2, new byte[2], 0, 2));
    }

    @Test
    void anEndlessStallFailsByADeadline() {
        StoredFile file = write("file", SMALL);
        store = open(proxy.environment(), Duration.ofMillis(50));
        proxy.inject(_ -> true, ALWAYS, Fault.stall());
        assertFails(ErrorKind.TRY_AGAIN, () -> read(file));
        assertFails(ErrorKind.TRY_AGAIN, () -> write("other", SMALL));
    }

    @Test
    void anInterruptEndsAStalledCall() {
        StoredFile file = write("file", SMALL);
        Thread caller = Thread.currentThread();
        proxy.inject(PART.or(Request::isRead), ALWAYS, exchange -> {
            caller.interrupt();
            Fault.stall().apply(exchange);
        });
        assertFails(ErrorKind.STOPPED, () -> read(file));
        assertThat(Thread.interrupted()).isTrue();
        memory.setLimit(64 << 20);
        assertFails(ErrorKind.STOPPED, () -> write("large", new byte[20 << 20]));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(minio.openUploads(bucket, "large")).isEmpty();
    }

    @Test
    void aLostCompletionIsRecognised() {
        proxy.inject(COMPLETE, 1, Fault.loseReply());
        assertThat(store.stat(root + "large")).isEmpty();
        StoredFile file = write("large", TWO_PARTS);
        assertThat(store.stat(file.path())).contains(file);

        proxy.inject(COMPLETE, 1, Fault.error(404, "NoSuchUpload"));
        assertFails(ErrorKind.TRY_AGAIN, () -> write("large", TWO_PARTS));
    }

    @Test
    void anUploadDamagedOnTheWayIsSentAgain() {
        proxy.inject(_ -> true, 1, exchange -> exchange.send(exchange.forward(new byte[SMALL.length])));
        write("file", SMALL);
        assertStored("file", SMALL);
    }

    @Test
    void aFailedPartAbortsTheUpload() {
        proxy.inject(PART, 1, Fault.error(403, "AccessDenied"));
        assertFails(ErrorKind.USAGE, () -> write("large", TWO_PARTS))
                .hasMessageContainingAll(root + "large", "AccessDenied");
        assertThat(minio.openUploads(bucket, "large")).isEmpty();
        assertThat(store.statistics().retries()).isZero();
    }

    @Test
    void aWriterWaitsForItsUploadsInsteadOfFillingMemory() {
        memory.setLimit(24 << 20);
        assertThat(write("large", new byte[41 << 20]).size()).isEqualTo(41 << 20);
        assertThat(memory.peak()).isLessThan(20 << 20);
    }

    @Test
    void aSlowRequestIsTriedAgainAfterItsOwnLongerSilence() {
        S3Request completion =
                new S3Request(S3Request.Kind.PUT, SdkHttpMethod.POST, S3Path.parse("s3://b/k")).slowOnServer();
        assertThat(S3Limits.DEFAULT.retryWindowFor(completion)).isGreaterThan(S3Limits.DEFAULT.deadlineFor(completion));
    }

    @Test
    void aLargeCopyGoesInParts() {
        StoredFile source = write("large", TWO_PARTS);
        StoredFile copy = store.copy(source, root + "copy");
        assertThat(proxy.requests().stream().filter(COPY.and(PART))).hasSize(2);
        assertThat(store.stat(copy.path())).contains(copy);
        assertStored("copy", TWO_PARTS);

        minio.put(bucket, "large", new byte[TWO_PARTS.length]);
        assertFails(ErrorKind.TRY_AGAIN, () -> store.copy(source, root + "never"));
        assertThat(minio.openUploads(bucket, "never")).isEmpty();
    }

    @Test
    void aPreparedCopyOutlastsALostARepeatedAndALateCompletion() {
        StoredFile source = write("large", TWO_PARTS);
        Uploader uploader = store.uploader(root).orElseThrow();
        Upload upload = uploader.copyParts(source, uploader.start(source, root + "copy"));
        assertThat(upload.parts()).hasSize(2);
        assertThat(store.stat(upload.path())).isEmpty();

        proxy.inject(COMPLETE, 1, Fault.loseReply());
        assertThat(uploader.completeIf(upload, null)).isTrue();
        assertThat(uploader.complete(upload)).isTrue();
        uploader.abort(upload.path(), upload.id());
        assertStored("copy", TWO_PARTS);

        write("copy", SMALL);
        assertThat(uploader.complete(upload)).isFalse();
        assertStored("copy", SMALL);
    }

    @Test
    void eachKeyOfABulkDeleteIsChecked() {
        List<String> paths = List.of(write("a", SMALL).path(), write("b", SMALL).path());
        for (String code : List.of("AccessDenied", "InternalError")) {
            proxy.inject(
                    DELETE,
                    1,
                    Fault.reply(
                            200,
                            Map.of(),
                            "<DeleteResult><Error><Key>b</Key><Code>" + code + "</Code></Error></DeleteResult>"));
        }
        assertFails(ErrorKind.USAGE, () -> store.delete(paths)).hasMessageContaining(root + "b");
        store.delete(paths);
        assertThat(minio.keys(bucket, "")).isEmpty();
    }

    @Test
    void aBucketsRegionIsFollowedAndRemembered() {
        proxy.inject(_ -> true, 1, Fault.reply(301, Map.of("x-amz-bucket-region", List.of("eu-west-3")), ""));
        write("file", SMALL);
        store.stat(root + "file");
        assertThat(proxy.requests())
                .extracting(
                        request -> request.headers().getFirst("Authorization").contains("/eu-west-3/"))
                .containsExactly(false, true, true);
    }

    @Test
    void aRefusedConnectionNamesTheEndpoint() {
        RecordingProxy gone = new RecordingProxy(minio);
        gone.close();
        store = open(gone.environment(), Duration.ofSeconds(30));
        assertFails(ErrorKind.TRY_AGAIN, () -> store.list(root, true, ""))
                .hasMessageContainingAll(root, gone.endpoint().toString(), "refused");
    }

    @Test
    void credentialsThatLapseBetweenPartsOrRangesAreLoadedAgain(@TempDir Path home) throws IOException {
        Path profile = Files.createDirectory(home.resolve(".aws")).resolve("credentials");
        String first = issueRoleKeys(profile);
        store = open(
                Map.of(
                        "HOME",
                        home.toString(),
                        "AWS_ENDPOINT_URL",
                        proxy.endpoint().toString(),
                        "AWS_EC2_METADATA_DISABLED",
                        "true"),
                Duration.ofSeconds(30));
        store.stat(root + "large");

        String second = issueRoleKeys(profile);
        lapse(first, request -> request.query().contains("partNumber=2"));
        StoredFile file = write("large", TWO_PARTS);
        assertStored("large", TWO_PARTS);
        assertThat(store.statistics().retries()).isEqualTo(1);

        byte[] into = new byte[200];
        store.read(file, 0, into, 0, 100);
        issueRoleKeys(profile);
        lapse(second, Request::isRead);
        store.read(file, 100, into, 100, 100);
        assertThat(into).isEqualTo(Arrays.copyOf(TWO_PARTS, 200));
        assertThat(store.statistics().retries()).isEqualTo(2);
    }

    private void lapse(String keyId, Predicate<Request> where) {
        proxy.inject(
                where.and(request -> request.headers().getFirst("Authorization").contains(keyId)),
                ALWAYS,
                Fault.error(400, "ExpiredToken"));
    }

    /** Writes new temporary keys from MinIO to the profile, and returns their id. */
    private String issueRoleKeys(Path profile) throws IOException {
        try (StsClient sts = StsClient.builder()
                .endpointOverride(minio.endpoint())
                .region(Region.US_EAST_1)
                .credentialsProvider(() -> AwsBasicCredentials.create(MinioServer.ACCESS_KEY, MinioServer.SECRET_KEY))
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .build()) {
            var keys =
                    sts.assumeRole(request -> request.roleSessionName("test")).credentials();
            Files.writeString(
                    profile,
                    "[default]\naws_access_key_id=%s\naws_secret_access_key=%s\naws_session_token=%s"
                            .formatted(keys.accessKeyId(), keys.secretAccessKey(), keys.sessionToken()));
            return keys.accessKeyId();
        }
    }
}
