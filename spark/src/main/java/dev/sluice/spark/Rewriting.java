package dev.sluice.spark;

import dev.sluice.exec.OutputOrder;
import dev.sluice.exec.QueryRunner;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.output.OutputLayout;
import dev.sluice.parquet.read.Pins;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spark.submit.Request;
import dev.sluice.spark.translate.Translator;
import dev.sluice.spark.translate.View;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.statement.CopyEngine;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Streams Spark's result through our own writer, which has every format and option. */
record Rewriting(CopyEngine.Copy copy, Translator sql, OutputLayout layout, String reason) implements Delivery {
    @Override
    public String description() {
        return "Sluice writes the files from Spark's result, since " + reason;
    }

    @Override
    public Request request(List<View> views, String folder) {
        List<Translator.Column> columns = IntStream.range(
                        0, copy.call().columns().size())
                .mapToObj(i -> new Translator.Column(sql.output(i), "c" + i))
                .toList();
        List<Translator.Column> keys = layout.partitionColumns().stream()
                .filter(key -> !copy.call().columns().get(key).type().isNested())
                .map(columns::get)
                .toList();
        return new Request(
                copy.call().destination(),
                views,
                sql.statements(),
                sql.query(columns, keys),
                List.of(),
                "snappy",
                folder);
    }

    @Override
    public void deliver(Results results) {
        if (results.files().isEmpty()) {
            copy.target().finish(0);
            return;
        }
        Table table = Pins.table(results.files(), results.store(), copy.resources());
        Map<Symbol, Integer> places = new LinkedHashMap<>();
        List<Symbol> outputs = Plans.copiesOf(copy.plan().outputs());
        List<Expr> values = new ArrayList<>();
        for (TableColumn column : table.columns()) {
            Symbol stored = new Symbol(column.name(), column.type());
            Type wanted = outputs.get(places.size()).type();
            values.add(wanted.id() == TypeId.NULL ? Exprs.nullOf(wanted) : Exprs.cast(stored, wanted, null));
            places.put(stored, places.size());
        }
        Plan scan = new Plan.TableScan(table, places, List.of(), List.copyOf(places.keySet()));
        copy.target().sortedBy(OutputOrder.of(copy.plan()));
        new QueryRunner(copy.resources(), sql.isOrdered(), true)
                .copy(new Plan.Project(scan, outputs, values), copy.target());
    }
}
