package dev.sluice.spark;

import dev.sluice.spark.submit.Request;
import dev.sluice.spark.translate.Translator;
import dev.sluice.spark.translate.View;
import dev.sluice.spi.ScanReport;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.statement.CopyEngine;
import dev.sluice.statement.Outcome;
import java.util.function.Consumer;

/** Shows what Spark would be given. */
final class DryRun {
    private DryRun() {}

    static Outcome describe(CopyEngine.Copy copy, Consumer<String> lines) {
        Translator sql = new Translator(copy.plan());
        Delivery delivery = Delivery.of(copy, sql);
        Request request = delivery.request(sql.views(), "");
        for (View view : request.views()) {
            lines.accept("-- " + view.name() + " is "
                    + (view.localRows() == null
                            ? view.files().size() + " pinned files of "
                            : "the rows, handed over by Sluice, of ")
                    + view.source().replace('\n', ' '));
        }
        request.statements().forEach(statement -> (statement + ";").lines().forEach(lines));
        (request.query() + ";").lines().forEach(lines);
        lines.accept("-- " + delivery.description());
        return new Outcome(
                Outcome.Kind.COPY, 0, sql.reports().stream().map(DryRun::unread).toList());
    }

    /** In a dry run's report, all that would be read counts as skipped. */
    private static ScanReport unread(ScanReport scan) {
        ScanStatistics pinned = scan.statistics();
        return new ScanReport(
                scan.description(), new ScanStatistics(0, pinned.filesRead(), 0, 0, 0, pinned.bytesRead()));
    }
}
