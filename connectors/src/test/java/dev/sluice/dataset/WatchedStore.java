package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.store.Listing;
import dev.sluice.store.OutputFile;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.store.Upload;
import dev.sluice.store.Uploader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Records the calls to a store, and lets a test act or fail before and after each. */
public final class WatchedStore implements Store {
    private final Store store;
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final AtomicInteger count = new AtomicInteger();
    private volatile Consumer<Call> before = _ -> {};
    private volatile Consumer<Call> after = _ -> {};

    private volatile boolean oneAtATime;

    public record Call(int number, String method, String path) {}

    public WatchedStore(Store store) {
        this.store = store;
    }

    public WatchedStore before(Consumer<Call> action) {
        before = action;
        return this;
    }

    public WatchedStore after(Consumer<Call> action) {
        after = action;
        return this;
    }

    public List<Call> calls() {
        return List.copyOf(calls);
    }

    public List<String> paths(String method) {
        return calls.stream()
                .filter(call -> call.method.equals(method))
                .map(Call::path)
                .toList();
    }

    /** Lets one call through at a time, so that an action which waits holds up the whole run. */
    public WatchedStore oneAtATime() {
        oneAtATime = true;
        return this;
    }

    private <T> T watch(String method, String path, Supplier<T> request) {
        synchronized (oneAtATime ? this : new Object()) {
            return run(method, path, request);
        }
    }

    private <T> T run(String method, String path, Supplier<T> request) {
        Call call = new Call(count.getAndIncrement(), method, path);
        calls.add(call);
        before.accept(call);
        T result = request.get();
        after.accept(call);
        return result;
    }

    @Override
    public boolean isRemote(String path) {
        return store.isRemote(path);
    }

    @Override
    public Listing list(String prefix, boolean recursive, String start) {
        return watch("list", prefix, () -> store.list(prefix, recursive, start));
    }

    @Override
    public Optional<StoredFile> stat(String path) {
        return watch("stat", path, () -> store.stat(path));
    }

    @Override
    public void read(StoredFile file, long position, byte[] into, int start, int length) {
        store.read(file, position, into, start, length);
    }

    /** The call that counts is the one that makes the file appear. */
    @Override
    public OutputFile create(String path, MemoryPool memory) {
        OutputFile file = store.create(path, memory);
        return new OutputFile() {
            @Override
            public void write(byte[] bytes, int start, int length) {
                file.write(bytes, start, length);
            }

            @Override
            public CompletableFuture<StoredFile> finish() {
                try (file) {
                    return CompletableFuture.completedFuture(watch("put", path, () -> Parallel.await(file.finish())));
                } catch (SluiceException e) {
                    return CompletableFuture.failedFuture(e);
                }
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    @Override
    public Optional<Content> get(String path) {
        return watch("get", path, () -> store.get(path));
    }

    @Override
    public Optional<String> swap(String path, String expectedEtag, byte[] content) {
        return watch("swap", path, () -> store.swap(path, expectedEtag, content));
    }

    @Override
    public StoredFile copy(StoredFile from, String to) {
        return watch("copy", to, () -> store.copy(from, to));
    }

    @Override
    public boolean copyIf(StoredFile from, String to, String expectedEtag) {
        return watch("copy", to, () -> store.copyIf(from, to, expectedEtag));
    }

    @Override
    public void discardUnfinished(String prefix) {
        watch("discard", prefix, () -> {
            store.discardUnfinished(prefix);
            return true;
        });
    }

    @Override
    public Optional<Uploader> uploader(String path) {
        return store.uploader(path).map(uploader -> new Uploader() {
            @Override
            public Upload start(StoredFile from, String to) {
                return watch("start", to, () -> uploader.start(from, to));
            }

            @Override
            public Upload copyParts(StoredFile from, Upload empty) {
                return watch("parts", empty.path(), () -> uploader.copyParts(from, empty));
            }

            @Override
            public boolean complete(Upload upload) {
                return watch("complete", upload.path(), () -> uploader.complete(upload));
            }

            @Override
            public boolean completeIf(Upload upload, String expectedEtag) {
                return watch("complete", upload.path(), () -> uploader.completeIf(upload, expectedEtag));
            }

            @Override
            public void abort(String key, String id) {
                watch("abort", key, () -> {
                    uploader.abort(key, id);
                    return true;
                });
            }
        });
    }

    @Override
    public void delete(List<String> paths) {
        watch("delete", paths.toString(), () -> {
            store.delete(paths);
            return true;
        });
    }

    @Override
    public void close() {}
}
