package dev.sluice.spark.submit;

import dev.sluice.dataset.Locations;

/** Our paths as Hadoop names them. It takes what follows the bucket as it is, without escapes. */
final class Urls {
    private Urls() {}

    static String of(String path) {
        String canonical = Locations.canonical(path);
        return (canonical.startsWith("s3://") ? "s3a" + canonical.substring("s3".length()) : "file://" + canonical)
                + (path.endsWith("/") && !canonical.endsWith("/") ? "/" : "");
    }
}
