package dev.sluice.spark.driver;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folder of numbered requests and replies. Files reach a driver wherever the cluster has put it. */
final class Mailbox {
    private final Path folder;
    private final Configuration configuration;
    private final FileSystem files;

    Mailbox(Path folder, Configuration configuration) throws IOException {
        this.folder = folder;
        this.configuration = configuration;
        files = folder.getFileSystem(configuration);
    }

    /** When it was last written; empty if there is no such file. To read one that keeps changing could fail. */
    Optional<Long> versionOf(Path file) throws IOException {
        try {
            return Optional.of(files.getFileStatus(file).getModificationTime());
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    private Optional<String> read(Path file) throws IOException {
        try (InputStream in = files.open(file)) {
            return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    Optional<Properties> request(int number) throws IOException {
        Optional<String> text = read(new Path(folder, "request-" + number));
        if (text.isEmpty()) {
            return Optional.empty();
        }
        Properties request = new Properties();
        request.load(new StringReader(text.get()));
        return Optional.of(request);
    }

    boolean hasReply(int number) throws IOException {
        return files.exists(replyPath(number));
    }

    /** It appears whole or not at all. */
    void reply(int number, Properties reply) throws IOException {
        Path draft = new Path(folder, "draft-" + number);
        try (OutputStream out = files.create(draft)) {
            reply.store(out, null);
        }
        if (!files.rename(draft, replyPath(number))) {
            throw new IOException("Cannot rename " + draft);
        }
    }

    private Path replyPath(int number) {
        return new Path(folder, "reply-" + number);
    }

    void delete() throws IOException {
        delete(folder);
    }

    void delete(Path other) throws IOException {
        other.getFileSystem(configuration).delete(other, true);
    }
}
