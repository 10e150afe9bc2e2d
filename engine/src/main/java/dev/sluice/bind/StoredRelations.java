package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.StoredView;
import dev.sluice.sql.Relation;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Binds a name in FROM that means a table or a view of some database. */
final class StoredRelations {
    private StoredRelations() {}

    /** Null if there is none of the name. */
    static Source.@Nullable Pending prepare(Relation.Named named, Context context, Hints hints) {
        Catalog catalog = context.catalog();
        Views.View around = context.view();
        Relation.Moment moment = named.moment();
        Value at = moment != null ? valueOf(moment, context) : around == null ? null : around.at();
        for (Place place : catalog.databases().candidates(named.parts(), around == null ? null : around.place())) {
            StoredView stored = place.database().view(place.name(), at).orElse(null);
            if (stored != null) {
                Views.View view = context.named()
                        .view(
                                Arrays.asList(place.key(), at),
                                () -> catalog.views().open(stored, place, at, named.position()));
                return FromBinder.view(view, context, hints);
            }
            StoredTable table = place.database()
                    .table(place.name(), at, catalog.resources())
                    .orElse(null);
            if (table != null) {
                return _ -> Source.of(table);
            }
        }
        return null;
    }

    private static Value valueOf(Relation.Moment moment, Context context) {
        Value value = Evaluators.constant(ExpressionBinder.forLookups(context, "AT")
                .bindAs(moment.value(), moment.version() ? Type.BIGINT : Type.TIMESTAMPTZ));
        if (value.isNull()) {
            throw SluiceException.usage("The " + (moment.version() ? "VERSION" : "TIMESTAMP") + " of AT is NULL")
                    .at(moment.value().position());
        }
        return value;
    }
}
