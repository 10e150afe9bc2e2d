package dev.sluice.report;

import dev.sluice.type.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The forms that a query's rows can be printed in. */
public enum ResultFormat {
    TABLE,
    CSV,
    JSON;

    RowWriter open(List<Field> fields, OutputStream out) throws IOException {
        return switch (this) {
            case TABLE -> new TableWriter(fields, out);
            case CSV -> new CsvWriter(fields, out);
            case JSON -> new JsonWriter(fields, out);
        };
    }
}
