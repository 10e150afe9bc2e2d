package dev.sluice.exec.write;

import dev.sluice.error.SluiceException;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs that wait to be encoded. Workers do them between batches, and while they wait for their turn. */
final class Backlog {
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private int waiting;

    synchronized void add(Runnable task) {
        tasks.addLast(task);
        notifyAll();
    }

    /** Does tasks until none is left but those that waiting workers are about to take. */
    void work() {
        for (Runnable task = takeSpare(); task != null; task = takeSpare()) {
            task.run();
        }
    }

    /** Does tasks, or waits for some, until the condition holds. Whoever makes it true calls {@link #wake}. */
    void workUntil(BooleanSupplier condition) {
        for (Runnable task = await(condition); task != null; task = await(condition)) {
            task.run();
        }
    }

    synchronized void wake() {
        notifyAll();
    }

    synchronized int size() {
        return tasks.size();
    }

    synchronized @Nullable Runnable take() {
        return tasks.pollFirst();
    }

    private synchronized @Nullable Runnable takeSpare() {
        return tasks.size() > waiting ? tasks.pollFirst() : null;
    }

    private synchronized @Nullable Runnable await(BooleanSupplier condition) {
        waiting++;
        try {
            while (tasks.isEmpty() && !condition.getAsBoolean()) {
                wait();
            }
            return tasks.pollFirst();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw SluiceException.stopped(e);
        } finally {
            waiting--;
        }
    }
}
