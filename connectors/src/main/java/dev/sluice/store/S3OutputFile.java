package dev.sluice.store;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpMethod;

/** Collects a part at a time in buffers that grow with the data. A file of one part is a single PUT. */
final class S3OutputFile implements OutputFile {
    /** Some stores demand parts of one size, so they grow only where the file would soon run out of them. */
    private static final int PART_BYTES = 8 << 20;

    private static final int LATE_PART_BYTES = 64 << 20;
    private static final int FIRST_LATE_PART = 5_000;
    private static final int MAX_CHUNK_BYTES = 1 << 20;

    private final S3Service service;
    private final S3Path path;
    private final MemoryPool memory;
    private final MemoryAccount account;
    private final UploadBudget budget;
    private final S3Counters counters;
    private final Executor background;

    private List<ByteBuffer> chunks = new ArrayList<>();
    private int buffered;
    private long size;
    private @Nullable MultipartUpload upload;
    private boolean ended;

    S3OutputFile(
            S3Service service,
            S3Path path,
            MemoryPool memory,
            UploadBudget budget,
            S3Counters counters,
            Executor background) {
        this.service = service;
        this.path = path;
        this.memory = memory;
        this.account = memory.open("the upload to " + path);
        this.budget = budget;
        this.counters = counters;
        this.background = background;
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        for (int done = 0; done < length; ) {
            if (buffered == partBytes()) {
                sendPart();
            }
            int wanted = Math.min(length - done, partBytes() - buffered);
            if (chunks.isEmpty() || !chunks.getLast().hasRemaining()) {
                chunks.add(ByteBuffer.wrap(account.buffer((int) Math.min(Math.max(wanted, size), MAX_CHUNK_BYTES))));
            }
            int count = Math.min(wanted, chunks.getLast().remaining());
            chunks.getLast().put(bytes, start + done, count);
            done += count;
            buffered += count;
            size += count;
        }
    }

    private int partBytes() {
        return upload != null && upload.partCount() >= FIRST_LATE_PART ? LATE_PART_BYTES : PART_BYTES;
    }

    private void sendPart() {
        if (upload == null) {
            upload = new MultipartUpload(service, path);
        }
        if (upload.partCount() == MultipartUpload.MAX_PARTS) {
            throw SluiceException.usage(path + " would be over " + ((size - buffered) >> 30)
                    + " GiB, the most that one file can take. Write several files");
        }
        upload.awaitAllBut(MultipartUpload.MAX_PARTS);
        Part part = takePart();
        upload.addPart(part.chunks, part::release);
    }

    private Part takePart() {
        try {
            budget.acquire(buffered, memory);
        } catch (InterruptedException e) {
            throw StoreErrors.interrupted(path.toString());
        }
        chunks.forEach(ByteBuffer::flip);
        Part part = new Part(chunks, buffered);
        chunks = new ArrayList<>();
        buffered = 0;
        return part;
    }

    @Override
    public CompletableFuture<StoredFile> finish() {
        Supplier<StoredFile> rest;
        MultipartUpload multipart = upload;
        if (multipart == null) {
            Part whole = takePart();
            rest = () -> put(whole);
        } else {
            sendPart();
            rest = () -> multipart.complete(size);
        }
        CompletableFuture<StoredFile> result = CompletableFuture.supplyAsync(
                () -> {
                    try {
                        StoredFile file = rest.get();
                        counters.bytesWritten.addAndGet(size);
                        return file;
                    } finally {
                        cleanUp();
                    }
                },
                background);
        ended = true;
        return result;
    }

    private StoredFile put(Part whole) {
        try {
            S3Request request = new S3Request(S3Request.Kind.PUT, SdkHttpMethod.PUT, path).body(whole.chunks);
            return new StoredFile(path.toString(), size, service.send(request, S3Reply::etag));
        } finally {
            whole.release();
        }
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            cleanUp();
        }
    }

    private void cleanUp() {
        if (upload != null) {
            upload.close();
        }
        chunks.clear();
        account.close();
    }

    /** Bytes on their way, holding their share of the budget. */
    private final class Part {
        private final List<ByteBuffer> chunks;
        private final int bytes;

        Part(List<ByteBuffer> chunks, int bytes) {
            this.chunks = chunks;
            this.bytes = bytes;
        }

        @SuppressWarnings("ByteBufferBackingArray") // Each chunk wraps a whole array.
        void release() {
            chunks.forEach(chunk -> account.free(chunk.array()));
            chunks.clear();
            budget.release(bytes);
        }
    }
}
