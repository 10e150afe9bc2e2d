package dev.sluice.ducklake.commit;

import org.jspecify.annotations.Nullable;

/** What a snapshot says of itself. {@code run} is empty if the job has no run id. */
public record CommitNote(
        @Nullable String author,
        @Nullable String message,
        @Nullable String extraInfo,
        String run) {
    public static final CommitNote NONE = new CommitNote(null, null, null, "");
}
