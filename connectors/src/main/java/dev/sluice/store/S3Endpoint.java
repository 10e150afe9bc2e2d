package dev.sluice.store;

import dev.sluice.error.SluiceException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a bucket's requests go, and for which region they are signed. */
final class S3Endpoint {
    /** With no region set, S3 answers from here with the bucket's own, which is quicker than asking EC2 for ours. */
    private static final String DEFAULT_REGION = "us-east-1";

    private static final Pattern REGION = Pattern.compile("[A-Za-z0-9]([A-Za-z0-9_-]{0,61}[A-Za-z0-9])?");
    /** A dot would not match the server's wildcard certificate. */
    private static final Pattern HOST_LABEL = Pattern.compile("[a-z0-9][a-z0-9-]{1,61}[a-z0-9]");

    private final @Nullable URI custom;
    private final String scheme;
    private final String region;
    private final boolean pathStyle;
    private final Map<String, Location> buckets = new ConcurrentHashMap<>();

    /** The URL ends in a slash, to which a key is appended. */
    record Location(URI url, String region) {
        String server() {
            return url.getScheme() + "://" + url.getRawAuthority();
        }
    }

    S3Endpoint(
            Optional<String> endpoint, Optional<String> region, Optional<Boolean> pathStyle, Optional<Boolean> useSsl) {
        this.scheme = useSsl.orElse(true) ? "https" : "http";
        this.custom = endpoint.map(text -> parse(text, useSsl)).orElse(null);
        this.region = region.orElse(DEFAULT_REGION);
        this.pathStyle = pathStyle.orElse(endpoint.isPresent());
        if (!REGION.matcher(this.region).matches()) {
            throw SluiceException.usage("The S3 region is not valid. Write it like eu-west-1");
        }
    }

    private static URI parse(String endpoint, Optional<Boolean> useSsl) {
        int schemeEnd = endpoint.indexOf("://");
        String written =
                schemeEnd < 0 ? "https" : endpoint.substring(0, schemeEnd).toLowerCase(Locale.ROOT);
        String rest = schemeEnd < 0 ? endpoint : endpoint.substring(schemeEnd + "://".length());
        String scheme = useSsl.map(ssl -> ssl ? "https" : "http").orElse(written);
        try {
            URI url = new URI(scheme + "://" + rest + (rest.endsWith("/") ? "" : "/"));
            if ((written.equals("http") || written.equals("https"))
                    && url.getHost() != null
                    && url.getPort() <= 0xFFFF
                    && url.getUserInfo() == null
                    && url.getQuery() == null
                    && url.getFragment() == null) {
                return url;
            }
        } catch (URISyntaxException mayQuotePassword) {
            // Refused below.
        }
        throw SluiceException.usage(
                "The S3 endpoint is not valid. Write it like https://host or http://host:9000, with no"
                        + " user, password or query, and no underscore in the host's name");
    }

    Location locate(String bucket) {
        return buckets.computeIfAbsent(bucket, _ -> location(bucket, region));
    }

    /** Remembers a region that the server named. Returns false if the request was already sent for that one. */
    boolean redirect(String bucket, Location used, String named) {
        if (!REGION.matcher(named).matches() || named.equals(used.region())) {
            return false;
        }
        buckets.put(bucket, location(bucket, named));
        return true;
    }

    boolean isSameService(S3Endpoint other) {
        return Objects.equals(custom, other.custom);
    }

    private Location location(String bucket, String inRegion) {
        String domain = inRegion.startsWith("cn-") ? ".amazonaws.com.cn/" : ".amazonaws.com/";
        URI base = custom != null ? custom : URI.create(scheme + "://s3." + inRegion + domain);
        String url = pathStyle || !HOST_LABEL.matcher(bucket).matches()
                ? base + bucket + "/"
                : base.getScheme() + "://" + bucket + "." + base.getRawAuthority() + base.getRawPath();
        try {
            return new Location(new URI(url).parseServerAuthority(), inRegion);
        } catch (URISyntaxException e) {
            throw SluiceException.usage(
                    url + " is not a valid address for the bucket. Check the region, or use URL_STYLE 'path'");
        }
    }
}
