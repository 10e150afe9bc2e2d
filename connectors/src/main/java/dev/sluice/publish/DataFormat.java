package dev.sluice.publish;

import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.nio.charset.StandardCharsets;

/** How to know a data file: by its extension, with the dot, or else by the text that it ends with. */
public record DataFormat(String name, String extension, String magic) {
    public static final DataFormat PARQUET = new DataFormat("Parquet", ".parquet", "PAR1");

    boolean describes(StoredFile file, Store store) {
        if (file.path().endsWith(extension) || file.size() < magic.length()) {
            return file.path().endsWith(extension);
        }
        byte[] end = new byte[magic.length()];
        store.read(file, file.size() - end.length, end, 0, end.length);
        return magic.equals(new String(end, StandardCharsets.ISO_8859_1));
    }
}
