package dev.sluice.job;

import dev.sluice.statement.CopyEngine;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An engine that is not part of the distribution. {@link java.util.ServiceLoader} finds it, and only when it is asked for. */
public interface EngineModule {
    /** As {@code --engine} takes it. */
    String name();

    /**
     * Starts nothing yet.
     *
     * @param copies how many COPYs the job has, so that a cluster can be let go after the last
     */
    Engine open(Launch launch, int copies);

    /**
     * How the user starts the engine. The arguments may hold secrets.
     *
     * @param program null for the engine's usual one
     */
    record Launch(@Nullable String program, List<String> arguments, Map<String, String> environment) {
        @Override
        public String toString() {
            return "a launch of " + program;
        }
    }

    /** The engine, for one run of a job. */
    interface Engine extends CopyEngine, AutoCloseable {
        /** What the report says of it. */
        Map<String, String> facts();

        /** Ends its processes and deletes its work. */
        @Override
        void close();
    }
}
