package dev.sluice.ducklake.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.ducklake.model.DeleteFile;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** Reads deletes in Iceberg's form: one bare deletion vector, or a Puffin file with one for each snapshot. */
final class DeletionVectors {
    private static final int VECTOR_MAGIC = 0xD1D33964;
    private static final int PUFFIN_MAGIC = 0x50464131;

    /** The footer's length, its flags and the magic. */
    private static final int TRAILER_BYTES = 12;

    /** A bit for each of the most rows that a file may have. */
    private static final int MAX_BYTES = 1 << 28;

    private DeletionVectors() {}

    static void read(DeleteFile file, Store store, Map<Long, RoaringBitmap> into) {
        try {
            if (file.content().bytes() > MAX_BYTES) {
                throw new IOException("it is over the limit of 256 MiB");
            }
            ByteBuffer bytes = ByteBuffer.allocate((int) file.content().bytes());
            store.read(file.content().stored(), 0, bytes.array(), 0, bytes.capacity());
            Map<Long, Integer> offsets = bytes.getInt(0) == PUFFIN_MAGIC
                    ? offsetsBySnapshot(bytes.array())
                    : Map.of(file.life().begin(), 0);
            for (Map.Entry<Long, Integer> blob : offsets.entrySet()) {
                into.computeIfAbsent(blob.getKey(), _ -> new RoaringBitmap()).or(vectorAt(bytes, blob.getValue()));
            }
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException e) {
            throw SluiceException.data("The delete file " + file.content().path() + " cannot be read: " + e.getMessage()
                    + ". Restore it from a backup");
        }
    }

    private static Map<Long, Integer> offsetsBySnapshot(byte[] file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int end = bytes.capacity() - TRAILER_BYTES;
        int length = Integer.reverseBytes(bytes.getInt(end));
        if (bytes.getInt(end + Integer.BYTES) != 0) {
            throw new IOException("its footer is compressed");
        }
        Map<Long, Integer> offsets = new HashMap<>();
        try (JsonParser json = new JsonFactory().createParser(file, end - length, length)) {
            Map<String, String> blob = new HashMap<>();
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isScalarValue() && json.currentName() != null) {
                    blob.put(json.currentName(), json.getText());
                } else if (token == JsonToken.END_OBJECT
                        && json.getParsingContext().inArray()) {
                    offsets.put(
                            Long.parseLong(blob.remove("ducklake-snapshot-id")),
                            Integer.parseInt(blob.remove("offset")));
                }
            }
        }
        return offsets;
    }

    private static RoaringBitmap vectorAt(ByteBuffer bytes, int offset) throws IOException {
        int length = bytes.getInt(offset);
        ByteBuffer body = bytes.slice(offset + Integer.BYTES, length);
        CRC32 checksum = new CRC32();
        checksum.update(body.duplicate());
        if (body.getInt() != VECTOR_MAGIC
                || (int) checksum.getValue() != bytes.getInt(offset + Integer.BYTES + length)) {
            throw new IOException("its checksum is wrong");
        }
        RoaringBitmap places = new RoaringBitmap();
        long bitmaps = body.order(ByteOrder.LITTLE_ENDIAN).getLong();
        if (bitmaps > 1 || (bitmaps == 1 && body.getInt() != 0)) {
            throw new IOException("it names rows beyond the end of its data file");
        }
        if (bitmaps == 1) {
            places.deserialize(body);
        }
        return places;
    }
}
