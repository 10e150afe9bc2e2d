package dev.sluice.testkit.s3;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A MinIO server, reached through the AWS SDK's own client so that it checks Sluice's requests independently. */
public final class MinioServer {
    public static final String ACCESS_KEY = "sluice-test-access";
    public static final String SECRET_KEY = "sluice-test-secret";

    public static final String KMS_KEY = "sluice-test-kms";

    private static @Nullable MinioServer shared;

    private final URI endpoint;
    private final S3Client client;
    private final AtomicInteger buckets = new AtomicInteger();

    /** Connects to a server that is running already. */
    public MinioServer(URI endpoint) {
        this.endpoint = endpoint;
        this.client = S3Client.builder()
                .endpointOverride(endpoint)
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .httpClient(UrlConnectionHttpClient.create())
                .build();
    }

    /**
     * This JVM's server, started on first use: a container where a Docker engine answers, otherwise the {@code minio}
     * program. {@code SLUICE_TEST_MINIO=program} leaves Docker alone.
     */
    public static synchronized MinioServer shared() {
        if (shared == null) {
            boolean container = !"program".equals(System.getenv("SLUICE_TEST_MINIO")) && MinioContainer.dockerAnswers();
            shared = new MinioServer(container ? MinioContainer.start() : startProgram());
        }
        return shared;
    }

    private static URI startProgram() {
        Path program = Stream.concat(
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)),
                        Stream.of(System.getProperty("sluice.root", ".") + "/.tools/minio/bin"))
                .map(folder -> Path.of(folder, "minio"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("These tests need MinIO, but no Docker engine answers and"
                        + " there is no minio on PATH. Run `bin/tools minio` to install it from conda-forge"));
        try {
            Path folder = Files.createTempDirectory("sluice-minio");
            MinioProcess process = MinioProcess.start(program, folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                process.close();
                Folders.delete(folder);
            }));
            return process.endpoint();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Could not start " + program, e);
        }
    }

    public URI endpoint() {
        return endpoint;
    }

    public S3Client client() {
        return client;
    }

    /** The variables that point a child process, or a store, at this server. */
    public Map<String, String> environment() {
        return environment(endpoint);
    }

    /** The same for a proxy before the server. */
    public static Map<String, String> environment(URI endpoint) {
        return Map.of(
                "AWS_ENDPOINT_URL",
                endpoint.toString(),
                "AWS_ENDPOINT_URL_S3",
                endpoint.toString(),
                "AWS_ACCESS_KEY_ID",
                ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET_KEY,
                "AWS_REGION",
                "us-east-1",
                "AWS_EC2_METADATA_DISABLED",
                "true");
    }

    /** Makes an empty bucket that no other test uses, and returns its name. */
    public String newBucket() {
        return createBucket("bucket-" + buckets.incrementAndGet());
    }

    /** Makes this bucket unless it exists, and returns its name. */
    public String createBucket(String name) {
        if (client.listBuckets().buckets().stream()
                .noneMatch(bucket -> bucket.name().equals(name))) {
            client.createBucket(request -> request.bucket(name));
        }
        return name;
    }

    public void put(String bucket, String key, byte[] content) {
        client.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(content));
    }

    public byte[] get(String bucket, String key) {
        return client.getObjectAsBytes(request -> request.bucket(bucket).key(key))
                .asByteArray();
    }

    public List<String> keys(String bucket, String prefix) {
        return client
                .listObjectsV2Paginator(
                        request -> request.bucket(bucket).prefix(prefix).encodingType(EncodingType.URL))
                .contents()
                .stream()
                .map(S3Object::key)
                .toList();
    }

    public void deleteAll(String bucket, String prefix) {
        keys(bucket, prefix)
                .forEach(key ->
                        client.deleteObject(request -> request.bucket(bucket).key(key)));
    }

    /** The ids of the multipart uploads left open at exactly this key. MinIO cannot list them by prefix. */
    public List<String> openUploads(String bucket, String key) {
        return client.listMultipartUploads(request -> request.bucket(bucket).prefix(key)).uploads().stream()
                .map(MultipartUpload::uploadId)
                .toList();
    }

    /** Stores each file under {@code prefix}, which is empty or ends in a slash, plus its path within the folder. */
    public void upload(Path folder, String bucket, String prefix) {
        Folders.files(folder).parallelStream()
                .forEach(file -> client.putObject(
                        request -> request.bucket(bucket).key(prefix + folder.relativize(file)), file));
    }

    /** The reverse of {@link #upload}. */
    public void download(String bucket, String prefix, Path folder) {
        try {
            for (String key : keys(bucket, prefix)) {
                // Spark puts an empty object at a folder's own path.
                if (key.endsWith("/")) {
                    continue;
                }
                Path file = folder.resolve(key.substring(prefix.length()));
                Files.createDirectories(file.getParent());
                Files.write(file, get(bucket, key));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
