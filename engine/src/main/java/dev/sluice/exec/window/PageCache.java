package dev.sluice.exec.window;

import dev.sluice.exec.window.PagedColumn.Page;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Keeps one worker's full pages in memory as far as its share goes, and makes the oldest leave for their spools. */
final class PageCache {
    /** The pages at the ends of a frame and around its exclusion stay, however wide their rows are. */
    private static final int MIN_PAGES = 4;

    private final MemoryAccount memory;
    private final LongSupplier budget;
    private final List<PagedColumn> columns = new ArrayList<>();
    private final ArrayDeque<Page> resident = new ArrayDeque<>();
    private long bytes;
    private long reserved;

    PageCache(MemoryAccount memory, LongSupplier budget) {
        this.memory = memory;
        this.budget = budget;
    }

    MemoryAccount memory() {
        return memory;
    }

    PagedColumn newColumn(Type type) {
        columns.add(new PagedColumn(type, this));
        return columns.getLast();
    }

    void admit(Page page) {
        resident.addLast(page);
        bytes += page.bytes();
        long room = budget.getAsLong();
        while (bytes > room && resident.size() > MIN_PAGES) {
            bytes -= resident.getFirst().bytes();
            resident.removeFirst().evict();
        }
        reserveExactly(Math.min(bytes, room));
    }

    private void reserveExactly(long wanted) {
        if (wanted > reserved) {
            memory.reserve(wanted - reserved);
        } else {
            memory.release(reserved - wanted);
        }
        reserved = wanted;
    }

    /** Empties all columns. */
    void clear() {
        columns.forEach(PagedColumn::clear);
        resident.clear();
        bytes = 0;
        reserveExactly(0);
    }
}
