package dev.sluice.memory;

/** How much the owners of a pool's accounts wanted, in memory and on disk together, and what ran out if anything did. */
public final class Demand {
    private String largestOwner = "";
    private long largestBytes;
    private Shortage shortage = Shortage.NONE;

    /** What an owner was refused. */
    public enum Shortage {
        NONE,
        /** Room for something that cannot spill. */
        MEMORY,
        /** Room to spill to. */
        DISK
    }

    Demand() {}

    /** The purpose of the account with the largest working set, among those that have closed or run out. */
    public synchronized String largestOwner() {
        return largestOwner;
    }

    public synchronized long largestBytes() {
        return largestBytes;
    }

    public synchronized Shortage shortage() {
        return shortage;
    }

    /** For a session that goes on to a statement which has nothing to do with the last. */
    public synchronized void reset() {
        largestOwner = "";
        largestBytes = 0;
        shortage = Shortage.NONE;
    }

    synchronized void note(String owner, long workingSet) {
        if (workingSet > largestBytes) {
            largestOwner = owner;
            largestBytes = workingSet;
        }
    }

    public synchronized void ranOutOf(Shortage what) {
        shortage = what;
    }
}
