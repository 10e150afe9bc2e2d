package dev.sluice.each;

/** Whether the values after one that failed are run. */
public enum AfterFailure {
    /** They are, unless they could build on the one that is missing, or seem bound to fail too. */
    DECIDE,
    KEEP_GOING,
    STOP
}
