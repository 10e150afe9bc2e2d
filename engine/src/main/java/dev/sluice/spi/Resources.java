package dev.sluice.spi;

import dev.sluice.memory.MemoryPool;

/** What a statement may use: the memory pool, and this many threads that compute. */
public record Resources(MemoryPool memory, int threads) {}
