package dev.sluice.statement;

import dev.sluice.type.Field;
import dev.sluice.vector.Batch;
import java.util.List;

/** Takes the rows of a query. Calls come one at a time and in order, but not all from one thread. */
public interface ResultHandler {
    /** Comes first, even if there are no rows. */
    void fields(List<Field> fields);

    /** The batch is valid until the call returns. */
    void batch(Batch batch);
}
