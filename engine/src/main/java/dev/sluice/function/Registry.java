package dev.sluice.function;

import dev.sluice.memory.MemoryAccount;
import java.util.List;

/** Every annotated function. The build generates the one implementation. */
public interface Registry {
    /** Of scalars, aggregates and their aliases, sorted. */
    List<String> names();

    String canonicalName(String name);

    List<Definition> scalars(String name);

    List<Definition> aggregates(String name);

    /** The casts from the {@link TypeId} of this name. */
    List<Definition> casts(String from);

    BoundCall applyRule(int id, BoundCall call);

    ScalarKernel newKernel(int id, BoundCall call);

    Aggregator newAggregator(int id, BoundCall call, MemoryAccount memory);
}
