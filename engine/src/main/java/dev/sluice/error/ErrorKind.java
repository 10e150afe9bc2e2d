package dev.sluice.error;

/** What went wrong, as far as it decides what a user or a scheduler does next. */
public enum ErrorKind {
    /** Wrong SQL, options or settings, or access denied. */
    USAGE,
    /** A check failed, or a COPY had no rows. */
    CHECK,
    /** Missing, corrupt or unconvertible data. */
    DATA,
    /** The memory or spill limit was reached. */
    MEMORY,
    /** The same job may succeed later: storage failed, a lease is held, or an input changed. */
    TRY_AGAIN,
    /** The job was told to stop. */
    STOPPED
}
