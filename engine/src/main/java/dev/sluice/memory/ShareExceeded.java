package dev.sluice.memory;

/** An {@linkplain MemoryAccount#share account with a cap} needs more. Its owner catches this and works in smaller parts. */
public final class ShareExceeded extends RuntimeException {
    ShareExceeded() {
        super(null, null, false, false);
    }
}
