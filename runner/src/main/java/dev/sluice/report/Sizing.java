package dev.sluice.report;

/**
 * How a job's needs compared with its memory, and where it should run if they did not fit.
 *
 * @param operator the one with the largest working set; empty if none took memory
 * @param workingSetBytes the most that it held at once, in memory and on disk
 */
public record Sizing(String operator, long workingSetBytes, Way way, String message) {
    static final Sizing NONE = new Sizing("", 0, Way.NONE, "");

    /** The next step for a job that has outgrown its container. */
    public enum Way {
        NONE,
        CONTAINER,
        EACH,
        SPARK
    }

    Sizing withoutAdvice() {
        return new Sizing(operator, workingSetBytes, Way.NONE, "");
    }

    /** The one that a user should hear of. */
    Sizing max(Sizing other) {
        boolean advises = way != Way.NONE;
        if (advises != (other.way != Way.NONE)) {
            return advises ? this : other;
        }
        return workingSetBytes >= other.workingSetBytes ? this : other;
    }
}
