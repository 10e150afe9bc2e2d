package dev.sluice.exec;

import dev.sluice.exec.sort.MorselSort;
import dev.sluice.exec.sort.SortColumn;
import dev.sluice.exec.sort.SortSink;
import dev.sluice.exec.sort.SortSpec;
import dev.sluice.exec.window.FirstRows;
import dev.sluice.exec.window.WindowTransform;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Plans the operators that work on sorted partitions. They finish morsel by morsel when no partition spans two. */
final class WindowPlanner {
    private WindowPlanner() {}

    static Flow plan(Plan.Window window, Flow input, QueryScope scope) {
        boolean forAggregate =
                window.calls().stream().anyMatch(call -> call.frame().unit() == Frame.Unit.ONCE);
        MemoryAccount memory = scope.account(forAggregate ? "an ordered aggregate" : "a window");
        List<Symbol> columns = input.layout();
        SortSpec spec = SortSpec.grouping(
                Symbol.typesOf(columns),
                window.partition().stream()
                        .map(key -> Symbol.indexIn(columns, key))
                        .toList(),
                SortColumn.of(window.order(), columns),
                scope.resources().threads(),
                memory);
        Flow flow = sorted(window, input, spec);

        // Constants become columns only now, so that the sort does not carry them.
        Set<Expr> read = new LinkedHashSet<>(columns);
        window.calls().forEach(call -> read.addAll(call.expressions()));
        List<Expr> layout = List.copyOf(read);
        flow.project(
                layout.stream()
                        .map(expr -> expr instanceof Symbol symbol ? symbol : new Symbol("constant", expr.type()))
                        .toList(),
                layout);
        flow.add(new WindowTransform(window, layout, spec), window.outputs());
        flow.releaseAfterRun(memory::close);
        return flow;
    }

    private static Flow sorted(Plan.Window window, Flow input, SortSpec spec) {
        if (input.keepTogether(window.partition())) {
            input.add(new MorselSort(spec), input.layout());
            input.forgetOrder();
            return input;
        }
        SortSink sink = new SortSink(spec);
        boolean ordered = window.partition().isEmpty();
        Flow flow = new Flow(sink, null, input.into(sink), input.layout(), ordered);
        flow.setKeptTogether(window.partition());
        flow.releaseAfterRun(sink::clear);
        return flow;
    }

    static Flow plan(Plan.FirstRows node, Flow input, QueryScope scope) {
        MemoryAccount memory = scope.account("keeping the first rows of each partition");
        FirstRows operator = new FirstRows(node, scope.resources().threads(), memory);
        Flow flow = input;
        if (input.keepTogether(node.partition())) {
            flow.add(operator.morselByMorsel(), node.outputs());
            flow.forgetOrder();
        } else {
            flow = new Flow(operator, null, input.into(operator), node.outputs(), false);
        }
        flow.releaseAfterRun(memory::close);
        return flow;
    }
}
