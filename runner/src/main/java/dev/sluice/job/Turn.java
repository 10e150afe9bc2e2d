package dev.sluice.job;

import dev.sluice.Session;
import java.util.Set;

/** Where a run of a job hears from the others in its process. */
interface Turn {
    /** For a run that has none. */
    Turn ALONE = new Turn() {};

    /** What its log lines start with. */
    default String label() {
        return "";
    }

    /** Whether the job is to go on to this statement. {@code destinations} are those that are known by now. */
    default boolean proceeds(int statement, Session session, Set<String> destinations) {
        return true;
    }

    /** Returns once the job, whose statements have all succeeded, may publish. */
    default void awaitCommit() {}
}
