package dev.sluice.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/** Finds other people's test files, which stay outside the project in a folder {@code shared} beside it. */
public final class SharedFiles {
    private SharedFiles() {}

    /** The path of {@code ../shared/<name>}. If it is absent the test is skipped, or fails under {@code CI=true}. */
    public static Path find(String name) {
        Path root =
                Path.of(System.getProperty("sluice.root", ".")).toAbsolutePath().normalize();
        Path path = root.resolveSibling("shared").resolve(name);
        if (Files.exists(path)) {
            return path;
        }
        String reason = "The test files at " + path + " are absent";
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(reason);
        }
        throw new TestAbortedException(reason);
    }
}
