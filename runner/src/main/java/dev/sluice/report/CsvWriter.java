package dev.sluice.report;

import dev.sluice.type.Field;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BytesVector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** CSV with a header line. NULL is an empty field, and so an empty string is quoted. */
final class CsvWriter implements RowWriter {
    private final OutputStream out;
    private final TextColumns columns;
    private byte[] pending = new byte[1024];
    private int used;

    CsvWriter(List<Field> fields, OutputStream out) {
        this.out = out;
        columns = new TextColumns(fields);
        for (int i = 0; i < fields.size(); i++) {
            byte[] name = fields.get(i).name().getBytes(StandardCharsets.UTF_8);
            addField(name, 0, name.length);
            add(i == fields.size() - 1 ? '\n' : ',');
        }
    }

    @Override
    public void write(Batch batch) throws IOException {
        BytesVector[] texts = columns.of(batch);
        for (int row = 0; row < batch.size(); row++) {
            for (int i = 0; i < texts.length; i++) {
                if (!texts[i].isNull(row)) {
                    addField(texts[i].data(), texts[i].starts()[row], texts[i].lengths()[row]);
                }
                add(i == texts.length - 1 ? '\n' : ',');
            }
        }
        finish();
    }

    @Override
    public void finish() throws IOException {
        out.write(pending, 0, used);
        used = 0;
    }

    private void addField(byte[] text, int start, int length) {
        boolean quoted = length == 0;
        for (int at = start; at < start + length; at++) {
            quoted |= text[at] == ',' || text[at] == '"' || text[at] == '\n' || text[at] == '\r';
        }
        if (quoted) {
            add('"');
        }
        for (int at = start; at < start + length; at++) {
            add(text[at]);
            if (text[at] == '"') {
                add('"');
            }
        }
        if (quoted) {
            add('"');
        }
    }

    private void add(int character) {
        if (used == pending.length) {
            pending = Arrays.copyOf(pending, 2 * used);
        }
        pending[used++] = (byte) character;
    }
}
