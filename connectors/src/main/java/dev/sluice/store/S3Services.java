package dev.sluice.store;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.SecretCall;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Chooses a path's service: that of the secret with the longest matching scope, or else the environment's. */
final class S3Services implements AutoCloseable {
    /** DuckDB's name for an S3 secret that was given none. */
    private static final String DEFAULT_NAME = "__default_s3";

    private final AwsSettings settings;
    private final S3Limits limits;
    private final S3Counters counters;
    /** By name, which settles a tie between scopes. */
    private final Map<String, Scoped> secrets = new TreeMap<>();

    private @Nullable S3Service fromEnvironment;

    private record Scoped(List<String> scopes, S3Service service) {}

    S3Services(AwsSettings settings, S3Limits limits, S3Counters counters) {
        this.settings = settings;
        this.limits = limits;
        this.counters = counters;
    }

    synchronized void add(SecretCall call) {
        S3Secret secret = new S3Secret(call);
        Scoped scoped = new Scoped(
                secret.scopes(),
                service(secret.endpoint(settings), secret.credentials(settings), secret.policy(settings)));
        String name = call.name().isEmpty() ? DEFAULT_NAME : call.name().toLowerCase(Locale.ROOT);
        if (call.orReplace() || !secrets.containsKey(name)) {
            secrets.put(name, scoped);
        } else if (!call.ifNotExists()) {
            throw SluiceException.usage(
                    "A secret named " + name + " exists already. Use another name, or CREATE OR REPLACE SECRET");
        }
    }

    synchronized S3Service of(S3Path path) {
        S3Service best = null;
        int longest = -1;
        for (Scoped secret : secrets.values()) {
            for (String scope : secret.scopes()) {
                if (scope.length() > longest && path.toString().startsWith(scope)) {
                    best = secret.service();
                    longest = scope.length();
                }
            }
        }
        return best != null ? best : fromEnvironment();
    }

    private S3Service fromEnvironment() {
        if (fromEnvironment == null) {
            fromEnvironment = service(
                    new S3Endpoint(settings.endpoint(), settings.region(), Optional.empty(), Optional.empty()),
                    new S3Credentials(settings, null, true),
                    new BucketPolicy(settings, Optional.empty(), Optional.empty()));
        }
        return fromEnvironment;
    }

    private S3Service service(S3Endpoint endpoint, S3Credentials credentials, BucketPolicy policy) {
        return new S3Service(endpoint, credentials, policy, settings.maxAttempts(), limits, counters);
    }

    /** The service that copies this file to that path, which must be in the same store. */
    S3Service ofCopy(StoredFile from, S3Path to) {
        S3Service service = of(to);
        if (!service.canCopyFrom(of(S3Path.parse(from.path())))) {
            throw StoreErrors.differentStores(from, to.toString());
        }
        return service;
    }

    @Override
    public synchronized void close() {
        secrets.values().forEach(secret -> secret.service().close());
        if (fromEnvironment != null) {
            fromEnvironment.close();
        }
    }
}
