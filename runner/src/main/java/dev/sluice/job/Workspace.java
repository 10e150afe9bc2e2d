package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.connector.FileConnector;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.store.StoredFile;
import dev.sluice.store.Stores;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** The engine with its memory and its connection to files, for one command. Closing it abandons what is not promoted. */
public final class Workspace implements AutoCloseable {
    public static final String STANDARD_INPUT = "-";

    private static final int MAX_SQL_BYTES = 16 << 20;

    final Limits limits;
    final MemoryPool memory;
    final Stores stores = new Stores();
    final FileConnector connector = new FileConnector(stores);

    public Workspace(Limits limits) {
        this.limits = limits;
        memory = new MemoryPool(limits.poolBytes());
    }

    Session newSession() {
        return new Session(connector, memory, limits.settings());
    }

    /** Reads UTF-8 text from a local path, an S3 URL or {@link #STANDARD_INPUT}. */
    public String readSql(String path) {
        try {
            byte[] bytes = readBytes(path);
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

    private byte[] readBytes(String path) throws IOException {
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

    @Override
    public void close() {
        // A stop must not cut the cleanup short.
        Thread.interrupted();
        connector.close();
    }
}
