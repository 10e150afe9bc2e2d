package dev.sluice.spark;

import dev.sluice.connector.CopyRequest;
import dev.sluice.spark.submit.Request;
import dev.sluice.spark.translate.Translator;
import dev.sluice.spark.translate.View;
import dev.sluice.statement.CopyEngine;
import java.util.List;

/** How Spark's result becomes the files of a COPY. */
sealed interface Delivery permits Adoption, Rewriting {
    static Delivery of(CopyEngine.Copy copy, Translator sql) {
        CopyRequest request = CopyRequest.of(copy.call());
        return Adoption.obstacle(copy.call(), request, sql)
                .<Delivery>map(reason -> new Rewriting(copy, sql, request.layout(), reason))
                .orElseGet(() -> new Adoption(copy, sql, request.layout()));
    }

    /** A sentence for the user. */
    String description();

    /** What Spark must write into the folder. */
    Request request(List<View> views, String folder);

    /** Fills and finishes the COPY's target. */
    void deliver(Results results);
}
