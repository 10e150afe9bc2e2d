package dev.sluice.store;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.SecretCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every store behind one: a path's scheme decides where a call goes. Local paths load nothing of S3. */
public final class Stores implements Store {
    private static final Set<String> S3_SCHEMES = Set.of("s3", "s3a", "s3n");

    private final ExecutorService background = Executors.newVirtualThreadPerTaskExecutor();
    private final Store local = new LocalStore(background);
    private final Map<String, String> environment;
    private @Nullable S3Store s3;
    private volatile @Nullable ReadCache cache;

    public Stores() {
        this(System.getenv());
    }

    /** Takes the {@code AWS_} variables and {@code HOME} from this map instead of the process's environment. */
    public Stores(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** Loads what a first S3 request needs, and sends nothing. Call it on a spare thread while other work starts. */
    public static void warmUp() {
        S3Store.warmUp();
    }

    /** Applies to later calls. Nothing is sent, so wrong keys show only then. */
    public void createSecret(SecretCall call) {
        s3().createSecret(call);
    }

    /** Applies to later reads of remote files. */
    public void readThrough(ReadCache shared) {
        cache = shared;
    }

    public synchronized StoreStatistics statistics() {
        return s3 == null ? StoreStatistics.NONE : s3.statistics();
    }

    private synchronized S3Store s3() {
        if (s3 == null) {
            s3 = new S3Store(environment, S3Limits.DEFAULT, background);
        }
        return s3;
    }

    private Store storeOf(String path) {
        int schemeEnd = path.indexOf("://");
        if (schemeEnd <= 0 || path.indexOf('/') < schemeEnd) {
            return local;
        }
        String scheme = path.substring(0, schemeEnd);
        if (!S3_SCHEMES.contains(scheme)) {
            throw SluiceException.usage(
                    "Paths that start with " + scheme + ":// are not supported. Use s3:// or a local path");
        }
        return s3();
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
        Store store = storeOf(file.path());
        ReadCache shared = cache;
        if (shared != null && store.isRemote(file.path())) {
            shared.read(store::read, file, position, into, start, length);
        } else {
            store.read(file, position, into, start, length);
        }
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
        return storeOfCopy(from, to).copy(from, to);
    }

    @Override
    public boolean copyIf(StoredFile from, String to, @Nullable String expectedEtag) {
        return storeOfCopy(from, to).copyIf(from, to, expectedEtag);
    }

    @Override
    public Optional<Uploader> uploader(String path) {
        return storeOf(path).uploader(path);
    }

    private Store storeOfCopy(StoredFile from, String to) {
        if (isRemote(from.path()) != isRemote(to)) {
            throw StoreErrors.differentStores(from, to);
        }
        return storeOf(to);
    }

    @Override
    public void discardUnfinished(String prefix) {
        storeOf(prefix).discardUnfinished(prefix);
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
        synchronized (this) {
            if (s3 != null) {
                s3.close();
            }
        }
    }
}
