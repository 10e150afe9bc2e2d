package dev.sluice.store;

import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.SecretCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpMethod;

/** S3, and servers that speak its protocol. */
final class S3Store implements Store {

    static {
        // The JDK keeps five idle connections to a host unless it is told otherwise before its first request, and that
        // may be one for credentials.
        System.getProperties().putIfAbsent("http.maxConnections", Integer.toString(S3Http.MAX_CONNECTIONS));
    }

    private final S3Counters counters = new S3Counters();
    private final UploadBudget uploads = new UploadBudget();
    private final S3Services services;
    private final S3Uploader uploader;
    private final S3Limits limits;
    private final Executor background;

    S3Store(Map<String, String> environment, S3Limits limits, Executor background) {
        this.services = new S3Services(new AwsSettings(environment), limits, counters);
        this.uploader = new S3Uploader(services, limits);
        this.limits = limits;
        this.background = background;
    }

    /** Signs a request and parses a reply, both made up, and sends nothing. */
    static void warmUp() {
        S3Request request = new S3Request(S3Request.Kind.PUT, SdkHttpMethod.PUT, S3Path.parse("s3://bucket/key"));
        byte[] document = Xml.leaf("Name", "text").toBytes();
        try {
            S3Http.prepare(
                    request.body(document),
                    URI.create("http://localhost/"),
                    "region",
                    S3Credentials.keys("id", "secret", ""));
            Xml.parse(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void createSecret(SecretCall call) {
        services.add(call);
    }

    StoreStatistics statistics() {
        return counters.snapshot();
    }

    @Override
    public boolean isRemote(String path) {
        return true;
    }

    @Override
    public Listing list(String prefix, boolean recursive, String after) {
        S3Path path = S3Path.parse(prefix);
        return new S3Lister(path, after).list(services.of(path), recursive);
    }

    @Override
    public Optional<StoredFile> stat(String path) {
        return fetch(
                path,
                S3Request.Kind.HEAD,
                SdkHttpMethod.HEAD,
                reply -> new StoredFile(path, S3Reply.size(reply.header("Content-Length")), reply.etag()));
    }

    @Override
    public Optional<Content> get(String path) {
        return fetch(path, S3Request.Kind.GET, SdkHttpMethod.GET, reply -> {
            byte[] bytes = reply.bytes();
            counters.bytesRead.addAndGet(bytes.length);
            return new Content(bytes, reply.etag());
        });
    }

    private <T> Optional<T> fetch(String url, S3Request.Kind kind, SdkHttpMethod method, S3Reply.Reader<T> reader) {
        S3Path path = S3Path.parse(url);
        return isFolder(path)
                ? Optional.empty()
                : services.of(path).sendIfPresent(new S3Request(kind, method, path), reader);
    }

    @Override
    public void read(StoredFile file, long position, byte[] into, int start, int length) {
        StoreErrors.checkRange(file, position, length);
        if (length > 0) {
            new RangeRead(file, position, into, start, length, counters).run(services);
        }
    }

    @Override
    public OutputFile create(String url, MemoryPool memory) {
        S3Path path = target(url);
        return new S3OutputFile(services.of(path), path, memory, uploads, counters, background);
    }

    @Override
    public Optional<String> swap(String url, @Nullable String expectedEtag, byte[] content) {
        S3Path path = target(url);
        S3Request put = new S3Request(S3Request.Kind.PUT, SdkHttpMethod.PUT, path).body(content);
        Optional<String> etag = services.of(path).sendIfPresent(put.expecting(expectedEtag), S3Reply::etag);
        counters.bytesWritten.addAndGet(etag.isPresent() ? content.length : 0);
        return etag;
    }

    @Override
    public StoredFile copy(StoredFile from, String to) {
        S3Path path = target(to);
        S3Service service = services.ofCopy(from, path);
        if (from.size() > limits.singleCopyBytes()) {
            return uploader.copy(from, path, upload -> upload.complete(from.size()));
        }
        return service.sendIfPresent(
                        new S3Request(S3Request.Kind.COPY, SdkHttpMethod.PUT, path).copyOf(from),
                        reply -> new StoredFile(
                                to,
                                from.size(),
                                S3Reply.unquoted(reply.xml("CopyObjectResult").required("ETag"))))
                .orElseThrow(() -> StoreErrors.changed(from.path()));
    }

    /** Some servers ignore a condition on a copy's destination, yet honour it on the completion of an upload. */
    @Override
    public boolean copyIf(StoredFile from, String to, @Nullable String expectedEtag) {
        return uploader.copy(from, target(to), upload -> upload.completeIf(expectedEtag));
    }

    @Override
    public Optional<Uploader> uploader(String path) {
        return Optional.of(uploader);
    }

    @Override
    public void discardUnfinished(String prefix) {
        S3Path path = S3Path.parse(prefix);
        MultipartUpload.abortAll(services.of(path), path);
    }

    @Override
    public void delete(List<String> paths) {
        // A request to delete the empty key would delete the bucket.
        paths.stream()
                .map(S3Path::parse)
                .filter(path -> !path.key().isEmpty())
                .collect(Collectors.groupingBy(path -> Map.entry(services.of(path), path.bucket())))
                .forEach((place, group) -> S3Deleter.delete(place.getKey(), group));
    }

    private static boolean isFolder(S3Path path) {
        return path.key().isEmpty() || path.key().endsWith("/");
    }

    private static S3Path target(String url) {
        S3Path path = S3Path.parse(url);
        if (isFolder(path)) {
            throw StoreErrors.isFolder(url);
        }
        return path;
    }

    @Override
    public void close() {
        services.close();
    }
}
