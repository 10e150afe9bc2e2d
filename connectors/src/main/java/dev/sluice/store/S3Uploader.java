package dev.sluice.store;

import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies objects in parts. */
final class S3Uploader implements Uploader {
    private static final int PARTS_AT_ONCE = 16;

    private final S3Services services;
    private final S3Limits limits;

    /** Parts are slow, so they leave connections free for renewing markers and leases. */
    private final Semaphore turns = new Semaphore(S3Http.MAX_CONNECTIONS * 3 / 4);

    S3Uploader(S3Services services, S3Limits limits) {
        this.services = services;
        this.limits = limits;
    }

    @Override
    public Upload start(StoredFile from, String to) {
        S3Path path = S3Path.parse(to);
        try (MultipartUpload upload = new MultipartUpload(services.ofCopy(from, path), path)) {
            return upload.leaveOpen(to);
        }
    }

    @Override
    public Upload copyParts(StoredFile from, Upload empty) {
        try (MultipartUpload upload = resume(empty)) {
            addParts(from, upload);
            return upload.leaveOpen(empty.path());
        }
    }

    /** All the steps at once. */
    <T> T copy(StoredFile from, S3Path to, Function<MultipartUpload, T> complete) {
        try (MultipartUpload upload = new MultipartUpload(services.ofCopy(from, to), to)) {
            addParts(from, upload);
            return complete.apply(upload);
        }
    }

    private void addParts(StoredFile from, MultipartUpload upload) {
        long partBytes = Math.max(limits.copyPartBytes(), Math.ceilDiv(from.size(), MultipartUpload.MAX_PARTS));
        for (long position = 0; position < from.size(); position += partBytes) {
            upload.awaitAllBut(PARTS_AT_ONCE - 1);
            upload.addCopy(from, position, Math.min(partBytes, from.size() - position), turns);
        }
    }

    @Override
    public boolean complete(Upload upload) {
        return resume(upload).tryComplete();
    }

    @Override
    public boolean completeIf(Upload upload, @Nullable String expectedEtag) {
        return resume(upload).completeIf(expectedEtag);
    }

    private MultipartUpload resume(Upload upload) {
        S3Path path = S3Path.parse(upload.path());
        return new MultipartUpload(services.of(path), path, upload);
    }

    @Override
    public void abort(String url, String id) {
        S3Path path = S3Path.parse(url);
        MultipartUpload.abort(services.of(path), path, id);
    }
}
