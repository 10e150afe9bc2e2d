package dev.sluice.exec;

import dev.sluice.exec.pipeline.Meter;
import dev.sluice.expression.PlanText;
import dev.sluice.memory.MemoryPool;
import dev.sluice.plan.Plan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Measures every operator of a plan without their help: a {@link Meter} follows each, and whatever memory accounts are
 * opened while one is being planned are its own.
 */
public final class Profile implements AutoCloseable {
    private final MemoryPool pool;
    private final IdentityHashMap<Plan, OperatorProfile> operators = new IdentityHashMap<>();

    /** What takes the plan's rows. */
    private final OperatorProfile sink = new OperatorProfile();

    private volatile OperatorProfile current = sink;
    private String sinkName = "";
    private @Nullable Plan root;

    Profile(MemoryPool pool) {
        this.pool = pool;
        pool.watchAccounts(account -> current.add(account));
    }

    void setRoot(String name, Plan plan) {
        sinkName = name;
        root = plan;
    }

    /** The operator that is being planned. */
    OperatorProfile current() {
        return current;
    }

    Flow measured(Plan node, Supplier<Flow> planning) {
        OperatorProfile consumer = current;
        OperatorProfile operator = operators.computeIfAbsent(node, _ -> new OperatorProfile());
        current = operator;
        Flow flow = planning.get();
        current = consumer;
        flow.measure(new Meter(operator.tally(), consumer.tally()));
        return flow;
    }

    /** The plan with its measurements; nothing if none ran. {@code rows} are those that the statement gave or wrote. */
    public List<String> lines(long rows) {
        List<String> lines = new ArrayList<>();
        if (root != null) {
            sink.tally().rows().add(rows);
            lines.add(sinkName + suffix(sink));
            PlanText.lines(root, node -> suffix(operators.get(node))).forEach(line -> lines.add("  " + line));
        }
        return lines;
    }

    /** A node that runs as a part of its parent has no figures of its own. */
    private static String suffix(@Nullable OperatorProfile operator) {
        return operator == null ? "" : "  (" + operator.text() + ")";
    }

    @Override
    public void close() {
        pool.watchAccounts(null);
    }
}
