package dev.sluice.store;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** One S3 operation, which can be signed and sent any number of times. */
final class S3Request {
    enum Kind {
        LIST("list"),
        GET("read"),
        HEAD("read"),
        PUT("write"),
        COPY("copy to"),
        DELETE("delete");

        final String verb;

        Kind(String verb) {
            this.verb = verb;
        }
    }

    /** A smaller copy that is silent for long has stalled, and holds up a promotion. */
    private static final long QUICK_COPY_BYTES = 64 << 20;

    final Kind kind;
    final SdkHttpMethod method;
    /** Chooses the secret, and is named in errors. */
    final S3Path path;

    final Map<String, String> query = new LinkedHashMap<>();
    final Map<String, String> headers = new LinkedHashMap<>();

    private String key;
    private List<ByteBuffer> body = List.of();
    private long bodyBytes;
    private long replyBytes;
    private boolean slowOnServer;

    S3Request(Kind kind, SdkHttpMethod method, S3Path path) {
        this.kind = kind;
        this.method = method;
        this.path = path;
        this.key = path.key();
    }

    /** Addresses the path's bucket instead of its object. */
    S3Request toBucket() {
        key = "";
        return this;
    }

    S3Request query(String name, String value) {
        query.put(name, value);
        return this;
    }

    S3Request header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    S3Request ifMatch(String etag) {
        return header("If-Match", quoted(etag));
    }

    /** On condition that the object has this version or, for null, does not exist. */
    S3Request expecting(@Nullable String etag) {
        return etag == null ? header("If-None-Match", "*") : ifMatch(etag);
    }

    S3Request range(long position, long length) {
        replyBytes = length;
        return header("Range", byteRange(position, length));
    }

    S3Request copyOf(StoredFile source) {
        S3Path from = S3Path.parse(source.path());
        slowOnServer = source.size() > QUICK_COPY_BYTES;
        return header("x-amz-copy-source", SdkHttpUtils.urlEncodeIgnoreSlashes("/" + from.bucket() + "/" + from.key()))
                .header("x-amz-copy-source-if-match", quoted(source.etag()));
    }

    S3Request slowOnServer() {
        slowOnServer = true;
        return this;
    }

    S3Request body(byte[] bytes) {
        return body(List.of(ByteBuffer.wrap(bytes)));
    }

    /**
     * Takes heap buffers at position zero. The signature covers the MD5 header, which every S3
     * server checks and object lock demands, so the body needs no second hash.
     */
    S3Request body(List<ByteBuffer> chunks) {
        body = chunks;
        try {
            MessageDigest md5 = MessageDigest.getInstance("MD5");
            for (ByteBuffer chunk : chunks) {
                md5.update(chunk.duplicate());
                bodyBytes += chunk.limit();
            }
            return header("Content-MD5", Base64.getEncoder().encodeToString(md5.digest()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    List<ByteBuffer> body() {
        return body;
    }

    String key() {
        return key;
    }

    long bodyBytes() {
        return bodyBytes;
    }

    long transferBytes() {
        return bodyBytes + replyBytes;
    }

    boolean isSlowOnServer() {
        return slowOnServer;
    }

    static String byteRange(long position, long length) {
        return "bytes=" + position + "-" + (position + length - 1);
    }

    static String quoted(String etag) {
        return '"' + etag + '"';
    }
}
