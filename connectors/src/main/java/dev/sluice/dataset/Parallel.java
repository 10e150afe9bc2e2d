package dev.sluice.dataset;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Overlaps requests to a store on virtual threads. Waiting ignores interrupts, so no request outlives its caller. */
public final class Parallel {
    private static final int MAX_REQUESTS = 48;

    private Parallel() {}

    public static <T> CompletableFuture<T> start(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, Thread::startVirtualThread);
    }

    /** Waits for a task, and throws what it threw. */
    public static <T> T await(CompletableFuture<T> task) {
        try {
            return task.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Waits for a task whose outcome no longer matters. */
    public static void settle(CompletableFuture<?> task) {
        task.handle((_, _) -> true).join();
    }

    /** The results in the items' order. After a failure no more tasks start, and those that run are waited for. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> task) {
        Map<Integer, R> results = new ConcurrentHashMap<>();
        AtomicInteger next = new AtomicInteger();
        Supplier<Boolean> worker = () -> {
            try {
                for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                    results.put(i, task.apply(items.get(i)));
                }
                return true;
            } finally {
                next.set(items.size());
            }
        };
        if (items.size() == 1) {
            return List.of(task.apply(items.getFirst()));
        }
        CompletableFuture<?>[] workers = new CompletableFuture<?>[Math.min(items.size(), MAX_REQUESTS)];
        Arrays.setAll(workers, _ -> start(worker));
        await(CompletableFuture.allOf(workers).thenApply(_ -> true));
        List<R> ordered = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            ordered.add(requireNonNull(results.get(i)));
        }
        return ordered;
    }

    public static <T> void forEach(List<T> items, Consumer<T> task) {
        map(items, item -> {
            task.accept(item);
            return true;
        });
    }
}
