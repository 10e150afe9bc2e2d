package dev.sluice.publish;

/** What a COPY does to the files at its destination. All but {@code CREATE} are named as their option is. */
public enum WriteMode {
    /** Replaces a single file, and refuses a folder that holds data. */
    CREATE,
    /** Replaces each partition that got rows. */
    OVERWRITE_PARTITIONS,
    /** Replaces, in each partition that got rows, the files of the same name pattern. */
    OVERWRITE_OR_IGNORE,
    /** Replaces each partition that meets a condition, whether or not it got rows. */
    REPLACE_WHERE,
    /** Replaces everything. */
    OVERWRITE,
    APPEND
}
