package dev.sluice.dataset;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.store.Listing;
import dev.sluice.store.OutputFile;
import dev.sluice.store.PathOrder;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.store.Upload;
import dev.sluice.store.Uploader;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** A bucket in memory that lists as S3 does, for layouts too large to upload in a test. */
public final class MemoryStore implements Store, Uploader {
    private final Map<String, Upload> open = new HashMap<>();
    private final Map<String, byte[]> parts = new HashMap<>();
    private final Map<String, StoredFile> completed = new HashMap<>();
    private final NavigableMap<String, Content> objects = new ConcurrentSkipListMap<>(PathOrder::compare);
    private final AtomicLong versions = new AtomicLong();
    private final int pageSize;

    public MemoryStore(int pageSize) {
        this.pageSize = pageSize;
    }

    public StoredFile put(String path, byte[] bytes) {
        Content content = new Content(bytes, "v" + versions.incrementAndGet());
        objects.put(path, content);
        return describe(path, content);
    }

    private static StoredFile describe(String path, Content content) {
        return new StoredFile(path, content.bytes().length, content.etag());
    }

    @Override
    public boolean isRemote(String path) {
        return true;
    }

    @Override
    public Listing list(String prefix, boolean recursive, String after) {
        List<StoredFile> files = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        boolean fromPrefix = PathOrder.compare(after, prefix) < 0;
        for (var entry :
                objects.tailMap(fromPrefix ? prefix : after, fromPrefix).entrySet()) {
            String path = entry.getKey();
            if (!path.startsWith(prefix)) {
                break;
            }
            String folder = recursive ? "" : path.substring(0, path.indexOf('/', prefix.length()) + 1);
            if (!folder.isEmpty() && (folders.contains(folder) || PathOrder.compare(folder, after) <= 0)) {
                continue;
            }
            if (files.size() + folders.size() == pageSize) {
                return new Listing(files, folders, true);
            }
            if (folder.isEmpty()) {
                files.add(describe(path, entry.getValue()));
            } else {
                folders.add(folder);
            }
        }
        return new Listing(files, folders, false);
    }

    @Override
    public Optional<StoredFile> stat(String path) {
        return get(path).map(content -> describe(path, content));
    }

    @Override
    public void read(StoredFile file, long position, byte[] into, int start, int length) {
        System.arraycopy(bytesOf(file), (int) position, into, start, length);
    }

    private byte[] bytesOf(StoredFile file) {
        return get(file.path())
                .filter(content -> content.etag().equals(file.etag()))
                .orElseThrow(() -> new SluiceException(ErrorKind.TRY_AGAIN, file.path() + " changed"))
                .bytes();
    }

    @Override
    public OutputFile create(String path, MemoryPool memory) {
        return new OutputFile() {
            private final ByteArrayOutputStream content = new ByteArrayOutputStream();

            @Override
            public void write(byte[] bytes, int start, int length) {
                content.write(bytes, start, length);
            }

            @Override
            public CompletableFuture<StoredFile> finish() {
                return CompletableFuture.completedFuture(put(path, content.toByteArray()));
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Optional<Content> get(String path) {
        return Optional.ofNullable(objects.get(path));
    }

    @Override
    public synchronized Optional<String> swap(String path, String expectedEtag, byte[] content) {
        boolean holds =
                Objects.equals(expectedEtag, get(path).map(Content::etag).orElse(null));
        return holds ? Optional.of(put(path, content).etag()) : Optional.empty();
    }

    @Override
    public StoredFile copy(StoredFile from, String to) {
        return put(to, bytesOf(from));
    }

    @Override
    public synchronized boolean copyIf(StoredFile from, String to, String expectedEtag) {
        return swap(to, expectedEtag, bytesOf(from)).isPresent();
    }

    @Override
    public Optional<Uploader> uploader(String path) {
        return Optional.of(this);
    }

    public synchronized List<Upload> openUploads() {
        return List.copyOf(open.values());
    }

    @Override
    public synchronized Upload start(StoredFile from, String to) {
        Upload upload = new Upload(to, "u" + versions.incrementAndGet(), "tag", List.of());
        open.put(upload.id(), upload);
        return upload;
    }

    @Override
    public synchronized Upload copyParts(StoredFile from, Upload empty) {
        parts.put(empty.id(), bytesOf(from));
        Upload full = new Upload(empty.path(), empty.id(), empty.tag(), List.of("p1", "p2"));
        if (open.replace(empty.id(), full) == null) {
            throw new SluiceException(ErrorKind.TRY_AGAIN, "No such upload");
        }
        return full;
    }

    @Override
    public synchronized boolean complete(Upload upload) {
        return completeIf(upload, stat(upload.path()).map(StoredFile::etag).orElse(null));
    }

    @Override
    public synchronized boolean completeIf(Upload upload, String expectedEtag) {
        if (upload.equals(open.get(upload.id()))
                && swap(upload.path(), expectedEtag, parts.get(upload.id())).isPresent()) {
            open.remove(upload.id());
            stat(upload.path()).ifPresent(file -> completed.put(upload.id(), file));
            return true;
        }
        return stat(upload.path())
                .filter(file -> file.equals(completed.get(upload.id())))
                .isPresent();
    }

    @Override
    public synchronized void abort(String path, String id) {
        open.values()
                .removeIf(upload -> upload.path().equals(path) && upload.id().equals(id));
    }

    /** Like MinIO, it finds uploads only by their whole key. */
    @Override
    public synchronized void discardUnfinished(String prefix) {
        open.values().removeIf(upload -> upload.path().equals(prefix));
    }

    @Override
    public void delete(List<String> paths) {
        paths.forEach(objects::remove);
    }

    @Override
    public void close() {}
}
