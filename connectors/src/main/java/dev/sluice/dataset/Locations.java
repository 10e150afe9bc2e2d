package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Paths as text. A folder's path ends in {@code /}. */
public final class Locations {
    private static final String SCHEME_END = "://";

    private Locations() {}

    /** The one spelling under which a job knows a file: {@code s3} for its aliases, a local path made absolute. */
    public static String canonical(String path) {
        if (path.contains(SCHEME_END)) {
            boolean hadoopScheme = path.startsWith("s3a://") || path.startsWith("s3n://");
            return hadoopScheme ? "s3" + path.substring(path.indexOf(SCHEME_END)) : path;
        }
        try {
            String expanded = path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
            return Path.of(expanded).toAbsolutePath().normalize().toString();
        } catch (InvalidPathException e) {
            throw SluiceException.usage("'" + path + "' is not a valid path: " + e.getReason());
        }
    }

    public static String canonicalFolder(String path) {
        String canonical = canonical(path);
        return canonical.endsWith("/") ? canonical : canonical + "/";
    }

    /** Whether this folder is a bucket or the top of the file system. */
    public static boolean isTop(String folder) {
        int scheme = folder.indexOf(SCHEME_END);
        return folder.indexOf('/', scheme < 0 ? 0 : scheme + SCHEME_END.length()) == folder.length() - 1;
    }

    /** Whether the path's spelling alone shows it to be a folder. */
    public static boolean namesFolder(String path) {
        return path.endsWith("/") || (path.contains(SCHEME_END) && isTop(path + "/"));
    }

    /** The folder that holds this file or folder; empty for a bare name. */
    public static String parent(String path) {
        return path.substring(0, path.lastIndexOf('/', path.length() - 2) + 1);
    }

    /** The last segment of a file's or folder's path. */
    public static String name(String path) {
        return path.substring(parent(path).length(), path.length() - (path.endsWith("/") ? 1 : 0));
    }

    /** The segments of a relative path. */
    public static List<String> segments(String path) {
        return Arrays.stream(path.split("/")).filter(name -> !name.isEmpty()).toList();
    }

    /** Whether a name is that of a marker or a work folder, by the conventions of Hadoop and Spark. */
    public static boolean isHidden(String name, boolean isFolder) {
        return name.startsWith(".")
                || (name.startsWith("_") && !(isFolder && name.contains("=")))
                || name.endsWith("_$folder$")
                || name.endsWith("._COPYING_");
    }
}
