package dev.sluice.store;

import dev.sluice.error.SluiceException;
import java.util.regex.Pattern;

/** An {@code s3://bucket/key} URL, in which the key stands as it is, with no escapes. */
record S3Path(String scheme, String bucket, String key) {
    private static final Pattern BUCKET = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,254}");

    static S3Path parse(String url) {
        int schemeEnd = url.indexOf("://");
        int bucketStart = schemeEnd + "://".length();
        int slash = url.indexOf('/', bucketStart);
        String bucket = url.substring(bucketStart, slash < 0 ? url.length() : slash);
        if (!BUCKET.matcher(bucket).matches()) {
            // What stands before a colon or an at sign may be a key pair, which no message repeats.
            String shown = bucket.contains(":") || bucket.contains("@") ? "An S3 path" : url;
            throw SluiceException.usage(shown + " has no valid bucket name. Write s3://bucket/key, and give keys in the"
                    + " environment or with CREATE SECRET");
        }
        return new S3Path(url.substring(0, schemeEnd), bucket, slash < 0 ? "" : url.substring(slash + 1));
    }

    S3Path withKey(String other) {
        return new S3Path(scheme, bucket, other);
    }

    @Override
    public String toString() {
        return scheme + "://" + bucket + "/" + key;
    }
}
