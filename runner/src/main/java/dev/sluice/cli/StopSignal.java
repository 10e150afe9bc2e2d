package dev.sluice.cli;

import java.time.Duration;

/** Turns SIGTERM and Ctrl-C into an interrupt of the command, and gives it time to clean up and choose its exit code. */
final class StopSignal {
    /** Just under the 30 s that Kubernetes and ECS allow by default. */
    private static final Duration GRACE = Duration.ofSeconds(25);

    private static volatile boolean raised;

    private StopSignal() {}

    /** Called on the thread that runs the command, which ends by halting the JVM. */
    static void install() {
        Thread command = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            raised = true;
            command.interrupt();
            try {
                command.join(GRACE);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
    }

    static boolean wasRaised() {
        return raised;
    }
}
