package dev.sluice.statement;

import dev.sluice.exec.Profile;
import dev.sluice.memory.MemoryPool;
import dev.sluice.sql.Statement;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import java.util.List;
import java.util.function.Function;

/** EXPLAIN, which shows a statement's plan, and EXPLAIN ANALYZE, which runs it first. */
record Explainer(Queries queries, Changes changes, MemoryPool memory) {
    private static final ResultHandler DISCARD = new ResultHandler() {
        @Override
        public void fields(List<Field> fields) {}

        @Override
        public void batch(Batch batch) {}
    };

    Outcome explain(Statement statement, ResultHandler results) {
        List<String> lines = statement instanceof Statement.Select select
                ? queries.explain(select.query())
                : statement instanceof Statement.Copy copy ? queries.explain(copy) : changes.explain(statement);
        show(lines, results);
        return queries.outcome(Outcome.Kind.EXPLAIN, lines.size());
    }

    /** A statement that writes keeps its own outcome, since the caller has to act on it as usual. */
    Outcome analyze(Function<ResultHandler, Outcome> statement, ResultHandler results) {
        try (Profile profile = queries.measurements().startProfile(memory)) {
            Outcome outcome = statement.apply(DISCARD);
            List<String> lines = profile.lines(outcome.rows());
            show(lines, results);
            return outcome.kind() == Outcome.Kind.QUERY ? queries.outcome(Outcome.Kind.EXPLAIN, lines.size()) : outcome;
        }
    }

    private static void show(List<String> lines, ResultHandler results) {
        results.fields(List.of(new Field("plan", Type.VARCHAR)));
        FlatVector text = FlatVector.allocate(Type.VARCHAR, 1);
        for (String line : lines) {
            text.reset();
            text.set(0, Value.ofText(line));
            results.batch(new Batch(new Vector[] {text}, 1));
        }
    }
}
