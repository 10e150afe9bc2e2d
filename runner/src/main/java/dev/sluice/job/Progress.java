package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.memory.ByteSizes;
import dev.sluice.memory.MemoryPool;
import dev.sluice.report.Results;
import dev.sluice.report.StandardStreams;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.statement.Outcome;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** Shows how far a long statement is: as a bar on a terminal, and elsewhere as a log line now and then. */
final class Progress implements AutoCloseable {
    private static final Duration FIRST_LOOK = Duration.ofMillis(Long.getLong("sluice.progress.ms", 2_000));
    private static final Duration BAR_INTERVAL = FIRST_LOOK.dividedBy(10);
    private static final Duration LINE_INTERVAL = FIRST_LOOK.multipliedBy(5);
    private static final int BAR_WIDTH = 30;
    private static final String CLEAR_LINE = "\r\033[K";

    private final Session session;
    private final MemoryPool memory;
    private final boolean logsLines;
    private final String label;
    private final Thread watcher;
    private int line;
    private long startNanos;
    private long nextNanos;
    private boolean running;
    private boolean barShown;
    private volatile boolean closed;

    Progress(Session session, MemoryPool memory, boolean logsLines, String label) {
        this.label = label;
        this.session = session;
        this.memory = memory;
        this.logsLines = logsLines;
        watcher = Thread.ofPlatform().daemon().name("progress").start(this::watch);
    }

    /** Runs a statement under watch. */
    Outcome execute(ScriptStatement statement, Map<String, String> parameters, Results results) {
        Workspace.checkNotStopped();
        begin(statement.line());
        try {
            results.beforePrinting(this::end);
            Outcome outcome = session.execute(statement, parameters, results);
            end();
            results.finish();
            return outcome;
        } finally {
            end();
        }
    }

    private synchronized void begin(int statementLine) {
        line = statementLine;
        startNanos = System.nanoTime();
        nextNanos = startNanos;
        running = session.settings().progressBar();
    }

    /** Makes way for other output. */
    private synchronized void end() {
        running = false;
        if (barShown) {
            System.err.print(CLEAR_LINE);
            barShown = false;
        }
    }

    private void watch() {
        LockSupport.parkNanos(FIRST_LOOK.toNanos());
        boolean terminal = !closed && StandardStreams.errorIsTerminal();
        while (!closed && (terminal || logsLines)) {
            show(terminal);
            LockSupport.parkNanos(BAR_INTERVAL.toNanos());
        }
    }

    private synchronized void show(boolean terminal) {
        long now = System.nanoTime();
        Duration elapsed = Duration.ofNanos(now - startNanos);
        if (!running || now - nextNanos < 0 || elapsed.compareTo(terminal ? FIRST_LOOK : LINE_INTERVAL) < 0) {
            return;
        }
        OptionalDouble fraction = session.progress();
        long spilled = memory.spillSpace().written();
        String text = elapsed.toSeconds() + " s"
                + (fraction.isPresent() ? ", " + (int) (100 * fraction.getAsDouble()) + "% of the input read" : "")
                + (spilled > 0 ? ", " + ByteSizes.text(spilled) + " spilled" : "");
        if (terminal) {
            int filled = (int) (BAR_WIDTH * fraction.orElse(0));
            System.err.print(CLEAR_LINE + "[" + "#".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + text);
            barShown = true;
        } else {
            LoggerFactory.getLogger(Progress.class).info("{}Running the statement at line {}: {}", label, line, text);
            nextNanos = now + LINE_INTERVAL.toNanos();
        }
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(watcher);
        end();
    }
}
