package dev.sluice.key;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.Hashes;

/**
 * An open-addressed table, at most half full. A slot holds an id plus one in its low bits and as much of the code as
 * fits above. When that is the whole of a packed code, a lookup touches nothing else; otherwise the stored key confirms.
 */
final class HashIndex implements KeyIndex {
    static final int MAX_SLOT_BITS = 30;

    private final long[] slots;
    private final int slotBits;
    private final int idMask;
    private final boolean exact;

    HashIndex(int slotBits, int keyBits, MemoryAccount memory) {
        this.slotBits = slotBits;
        slots = memory.words(1 << slotBits);
        idMask = slots.length - 1;
        exact = keyBits + slotBits <= Long.SIZE;
    }

    @Override
    public long capacity() {
        return slots.length / 2;
    }

    @Override
    public long bytes() {
        return (long) slots.length * Long.BYTES;
    }

    @Override
    public int findOrAdd(KeyWords keys, int count, int size, int[] ids, int[] newRows) {
        loadHomes(keys, count, ids);
        int added = 0;
        for (int i = 0; i < count; i++) {
            long tag = tag(keys.codes[i]);
            for (int slot = ids[i]; ; slot = (slot + 1) & idMask) {
                long entry = slots[slot];
                if (entry == 0) {
                    ids[i] = size + added;
                    newRows[added++] = i;
                    slots[slot] = tag | (size + added);
                    break;
                }
                int id = ((int) entry & idMask) - 1;
                if ((entry ^ tag) >>> slotBits == 0
                        && (exact || (id < size ? keys.equalsStored(i, id) : keys.equalRows(i, newRows[id - size])))) {
                    ids[i] = id;
                    break;
                }
            }
        }
        return added;
    }

    @Override
    public void find(KeyWords keys, int count, int[] ids) {
        loadHomes(keys, count, ids);
        for (int i = 0; i < count; i++) {
            long tag = tag(keys.codes[i]);
            long entry = keys.codes[i] == KeyWords.OUTSIDE ? 0 : keys.scratch[i];
            int slot = ids[i];
            while (entry != 0
                    && !((entry ^ tag) >>> slotBits == 0
                            && (exact || keys.equalsStored(i, ((int) entry & idMask) - 1)))) {
                slot = (slot + 1) & idMask;
                entry = slots[slot];
            }
            ids[i] = ((int) entry & idMask) - 1;
        }
    }

    private long tag(long code) {
        return (exact ? code : code ^ (code >>> 32)) << slotBits;
    }

    /** Loads each key's first slot in a loop without branches, so that the processor overlaps the cache misses. */
    private void loadHomes(KeyWords keys, int count, int[] homes) {
        long[] codes = keys.codes;
        long[] entries = keys.scratch;
        int shift = Long.SIZE - slotBits;
        for (int i = 0; i < count; i++) {
            int home = (int) (Hashes.mix(codes[i]) >>> shift);
            homes[i] = home;
            entries[i] = slots[home];
        }
    }

    @Override
    public void free(MemoryAccount memory) {
        memory.free(slots);
    }
}
