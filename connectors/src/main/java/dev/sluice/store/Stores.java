package dev.sluice.store;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every store behind one: a path's scheme decides where a call goes. */
public final class Stores implements Store {
    private final ExecutorService background = Executors.newVirtualThreadPerTaskExecutor();
    private final Store local = new LocalStore(background);

    private Store storeOf(String path) {
        int schemeEnd = path.indexOf("://");
        if (schemeEnd > 0 && path.indexOf('/') > schemeEnd) {
            throw SluiceException.unsupported("A path that starts with " + path.substring(0, schemeEnd) + "://");
        }
        return local;
    }

    @Override
    public boolean isRemote(String path) {
        return storeOf(path).isRemote(path);
    }

    @Override
    public Listing list(String prefix, boolean recursive, String after) {
        return storeOf(prefix).list(prefix, recursive, after);
    }

    @Override
    public Optional<StoredFile> stat(String path) {
        return storeOf(path).stat(path);
    }

    @Override
    public void read(StoredFile file, long position, byte[] into, int start, int length) {
        storeOf(file.path()).read(file, position, into, start, length);
    }

    @Override
    public OutputFile create(String path, MemoryPool memory) {
        return storeOf(path).create(path, memory);
    }

    @Override
    public Optional<Content> get(String path) {
        return storeOf(path).get(path);
    }

    @Override
    public Optional<String> swap(String path, @Nullable String expectedEtag, byte[] content) {
        return storeOf(path).swap(path, expectedEtag, content);
    }

    @Override
    public StoredFile copy(StoredFile from, String to) {
        return storeOf(to).copy(from, to);
    }

    @Override
    public void delete(List<String> paths) {
        paths.stream().collect(Collectors.groupingBy(this::storeOf)).forEach(Store::delete);
    }

    /** Abandons the files that are still being finished in the background, and waits for their cleanup. */
    @Override
    public void close() {
        background.shutdownNow();
        background.close();
        local.close();
    }
}
