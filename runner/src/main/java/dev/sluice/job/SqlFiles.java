package dev.sluice.job;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Reads a job's text. */
public final class SqlFiles {
    public static final String STANDARD_INPUT = "-";

    private static final int MAX_SQL_BYTES = 16 << 20;

    private SqlFiles() {}

    /** Reads UTF-8 text from a local path, an S3 URL or {@link #STANDARD_INPUT}. */
    public static String read(Store stores, String path) {
        try {
            byte[] bytes = readBytes(stores, path);
            if (bytes.length > MAX_SQL_BYTES) {
                throw SluiceException.usage("The SQL in " + path + " is over the limit of 16 MiB");
            }
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new SluiceException(
                    ErrorKind.USAGE, "The SQL in " + path + " is not UTF-8 text. Save it as UTF-8", e);
        } catch (IOException e) {
            throw new SluiceException(ErrorKind.USAGE, "Cannot read the SQL in " + path + ": " + e.getMessage(), e);
        }
    }

    private static byte[] readBytes(Store stores, String path) throws IOException {
        if (stores.isRemote(path)) {
            StoredFile file = stores.stat(path).orElseThrow(() -> SluiceException.usage("There is no file " + path));
            byte[] bytes = new byte[(int) Math.min(file.size(), MAX_SQL_BYTES + 1)];
            stores.read(file, 0, bytes, 0, bytes.length);
            return bytes;
        }
        if (path.equals(STANDARD_INPUT)) {
            return System.in.readNBytes(MAX_SQL_BYTES + 1);
        }
        try (InputStream file = new FileInputStream(path)) {
            return file.readNBytes(MAX_SQL_BYTES + 1);
        }
    }
}
