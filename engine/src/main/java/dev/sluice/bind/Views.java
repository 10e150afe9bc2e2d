package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.spi.Database;
import dev.sluice.spi.StoredView;
import dev.sluice.sql.Embedded;
import dev.sluice.sql.Query;
import dev.sluice.sql.Statement;
import dev.sluice.sql.StoredText;
import dev.sluice.type.Value;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns views into what a database stores, and back. A view is bound anew at each use. */
public final class Views {
    /** A view in memory keeps its tree, so that errors point into its text, and the parameters that it was created with. */
    private final IdentityHashMap<StoredView, View> inMemory = new IdentityHashMap<>();

    /** {@code at} is the version or time at which its tables are read. */
    record View(
            Place place,
            Query.Definition definition,
            Map<String, String> parameters,
            @Nullable Value at) {}

    static View of(Statement.CreateView create, Place place, Map<String, String> parameters) {
        return new View(
                place, new Query.Definition(create.view().name(), create.columns(), create.query()), parameters, null);
    }

    public StoredView store(Statement.CreateView create, Place place, Map<String, String> parameters) {
        if (place.isInMemory()) {
            StoredView stored = new StoredView(create.text(), create.columns());
            inMemory.put(stored, of(create, place, parameters));
            return stored;
        }
        StoredText.refuseParameters(
                create.text(), "A view of " + place.database().name());
        return new StoredView(StoredText.ofView(create, place.database().name(), Database.OWN_NAME), create.columns());
    }

    View open(StoredView stored, Place place, @Nullable Value at, SqlPosition use) {
        View kept = inMemory.get(stored);
        if (kept != null) {
            return new View(place, kept.definition, kept.parameters, at);
        }
        String sql = StoredText.withDatabase(
                stored.sql(), Database.OWN_NAME, place.database().name(), use);
        try {
            Query query = Embedded.query(sql, use);
            return new View(
                    place, new Query.Definition(place.name().name(), stored.columnNames(), query), Map.of(), at);
        } catch (SluiceException e) {
            throw new SluiceException(
                            e.kind(), "The stored view " + place.name() + " cannot be read. " + e.getMessage(), e)
                    .at(use);
        }
    }
}
