package dev.sluice.bench;

import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads files once, so that the first contender does not pay for the disk on behalf of the others. */
final class PageCache {
    private PageCache() {}

    static void load(Path folder) throws IOException {
        for (Path file : Folders.files(folder)) {
            try (InputStream in = Files.newInputStream(file)) {
                in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }
}
