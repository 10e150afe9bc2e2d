package dev.sluice.store;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.http.SdkHttpMethod;

/** One page of ListObjectsV2. */
final class S3Lister {
    private final S3Path prefix;
    private final String after;

    private record Page(Listing listing, String nextToken) {}

    S3Lister(S3Path prefix, String after) {
        this.prefix = prefix;
        this.after = after;
    }

    /** Goes on past empty pages, since a caller continues after the last entry. */
    Listing list(S3Service service, boolean recursive) {
        S3Request request = new S3Request(S3Request.Kind.LIST, SdkHttpMethod.GET, prefix)
                .toBucket()
                .query("list-type", "2")
                .query("encoding-type", "url")
                .query("prefix", prefix.key());
        if (!recursive) {
            request.query("delimiter", "/");
        }
        // MinIO refuses a start outside the prefix, and such a start leaves either everything or nothing.
        if (after.startsWith(prefix.toString())) {
            request.query("start-after", S3Path.parse(after).key());
        } else if (PathOrder.compare(after, prefix.toString()) > 0) {
            return new Listing(List.of(), List.of(), false);
        }
        while (true) {
            Page page = service.send(request, reply -> parse(reply.xml("ListBucketResult")));
            Listing listing = page.listing();
            if (!listing.truncated()
                    || !listing.files().isEmpty()
                    || !listing.folders().isEmpty()) {
                return listing;
            }
            request.query("continuation-token", page.nextToken());
        }
    }

    private Page parse(Xml result) throws IOException {
        boolean encoded = result.textOf("EncodingType").equals("url");
        List<StoredFile> files = new ArrayList<>();
        Map<String, String> times = new HashMap<>();
        for (Xml entry : result.all("Contents")) {
            String path = pathOf(entry.required("Key"), encoded);
            // A key that ends in a slash is how consoles and Hadoop mark a folder.
            if (!path.endsWith("/") && PathOrder.compare(path, after) > 0) {
                times.put(path, entry.textOf("LastModified"));
                files.add(new StoredFile(
                        path, S3Reply.size(entry.required("Size")), S3Reply.unquoted(entry.required("ETag"))));
            }
        }
        List<String> folders = new ArrayList<>();
        for (Xml entry : result.all("CommonPrefixes")) {
            String path = pathOf(entry.required("Prefix"), encoded);
            if (PathOrder.compare(path, after) > 0) {
                folders.add(path);
            }
        }
        boolean truncated = result.textOf("IsTruncated").equals("true");
        return new Page(
                new Listing(files, folders, truncated, file -> Instant.parse(times.get(file.path()))),
                truncated ? result.required("NextContinuationToken") : "");
    }

    private String pathOf(String key, boolean encoded) throws IOException {
        try {
            return prefix.withKey(encoded ? URLDecoder.decode(key, StandardCharsets.UTF_8) : key)
                    .toString();
        } catch (IllegalArgumentException e) {
            throw new IOException("the reply has a wrongly encoded key", e);
        }
    }
}
