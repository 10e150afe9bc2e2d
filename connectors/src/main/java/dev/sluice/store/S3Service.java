package dev.sluice.store;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/** An endpoint with its credentials. Every request goes through here, until it succeeds or is a user's error. */
final class S3Service implements AutoCloseable {
    /** How often a request is sent again at once, for another region or with fresh credentials. */
    private static final int MAX_CORRECTIONS = 3;

    private final S3Endpoint endpoint;
    private final S3Credentials credentials;
    private final BucketPolicy policy;
    private final int maxAttempts;
    private final S3Limits limits;
    private final S3Counters counters;
    private final Semaphore connections = new Semaphore(S3Http.MAX_CONNECTIONS, true);

    S3Service(
            S3Endpoint endpoint,
            S3Credentials credentials,
            BucketPolicy policy,
            int maxAttempts,
            S3Limits limits,
            S3Counters counters) {
        this.policy = policy;
        this.endpoint = endpoint;
        this.credentials = credentials;
        this.maxAttempts = maxAttempts;
        this.limits = limits;
        this.counters = counters;
    }

    <T> T send(S3Request request, S3Reply.Reader<T> reader) {
        return new Call<>(request, reader, false).run().orElseThrow();
    }

    /** Empty if the object or upload is missing, or a condition of the request is false. */
    <T> Optional<T> sendIfPresent(S3Request request, S3Reply.Reader<T> reader) {
        return new Call<>(request, reader, true).run();
    }

    /** The error for a refusal that came inside a successful reply. */
    SluiceException error(S3Request.Kind kind, S3Path path, S3Refusal refusal) {
        return error(refusal.kind(), kind, path, refusal.getMessage() + ". " + refusal.advice());
    }

    private SluiceException error(ErrorKind errorKind, S3Request.Kind kind, S3Path path, String reason) {
        return new SluiceException(
                errorKind,
                "Cannot " + kind.verb + " " + path + " at "
                        + endpoint.locate(path.bucket()).server() + ": " + reason);
    }

    boolean canCopyFrom(S3Service other) {
        return endpoint.isSameService(other.endpoint);
    }

    @Override
    public void close() {
        credentials.close();
    }

    /** The attempts at one request. */
    private final class Call<T> {
        private final S3Request request;
        private final S3Reply.Reader<T> reader;
        private final boolean mayBeAbsent;
        private final Retries retries;
        private int corrections;
        private boolean askFirst;
        private @Nullable AwsCredentialsIdentity keys;

        Call(S3Request request, S3Reply.Reader<T> reader, boolean mayBeAbsent) {
            this.request = policy.applyTo(request);
            retries = new Retries(maxAttempts, limits, request);
            this.reader = reader;
            this.mayBeAbsent = mayBeAbsent;
        }

        Optional<T> run() {
            try {
                while (true) {
                    S3Endpoint.Location location = endpoint.locate(request.path.bucket());
                    try {
                        return Optional.of(attempt(location));
                    } catch (IOException failure) {
                        if (mayBeAbsent && failure instanceof S3Refusal refusal && refusal.isAbsentOrChanged()) {
                            return Optional.empty();
                        }
                        askFirst = failure instanceof S3Http.BrokenUpload;
                        if (!correct(failure, location) && !(mayPass(failure) && retries.backOff(failure))) {
                            throw explain(failure);
                        }
                        counters.retries.incrementAndGet();
                    }
                }
            } catch (InterruptedException e) {
                throw StoreErrors.interrupted(request.path.toString());
            }
        }

        private T attempt(S3Endpoint.Location location) throws IOException, InterruptedException {
            Duration deadline = limits.deadlineFor(request);
            connections.acquire();
            Task<T> exchange = new Task<>(() -> exchange(location));
            try {
                return exchange.await(deadline);
            } catch (TimeoutException e) {
                throw new SocketTimeoutException("no complete reply within " + deadline.toSeconds() + " s");
            } finally {
                exchange.cancel();
                connections.release();
            }
        }

        private T exchange(S3Endpoint.Location location) throws IOException {
            try {
                keys = credentials.resolve();
            } catch (SluiceException e) {
                throw error(e.kind(), request.kind, request.path, String.valueOf(e.getMessage()));
            }
            counters.count(request.kind);
            var connection = S3Http.prepare(request, location.url(), location.region(), keys);
            return S3Http.exchange(connection, request, askFirst, limits.silenceFor(request), reader);
        }

        /** Acts on a refusal that says what to do differently. */
        private boolean correct(IOException failure, S3Endpoint.Location used) {
            return failure instanceof S3Refusal refusal
                    && !refusal.isTransient()
                    && corrections++ < MAX_CORRECTIONS
                    && (endpoint.redirect(request.path.bucket(), used, refusal.region())
                            || (refusal.mayBeExpiredCredentials() && credentials.refresh())
                            || refusal.isUnexplained());
        }

        private static boolean mayPass(IOException failure) {
            return failure instanceof S3Refusal refusal ? refusal.isTransient() : !isTlsMismatch(failure);
        }

        /** An untrusted certificate, or a server that speaks plain HTTP. */
        private static boolean isTlsMismatch(IOException failure) {
            return failure.getCause() instanceof CertificateException
                    || String.valueOf(failure.getMessage()).contains("unrecognized SSL message");
        }

        private SluiceException explain(IOException failure) {
            String cause = failure instanceof UnknownHostException
                    ? "the host is unknown"
                    : S3Credentials.redact(
                            Objects.requireNonNullElse(failure.getMessage(), "the connection failed"), keys);
            String tries = retries.failures() > 1 ? ", after " + retries.failures() + " attempts. " : ". ";
            if (failure instanceof S3Refusal refusal) {
                return error(refusal.kind(), request.kind, request.path, cause + tries + refusal.advice());
            }
            return isTlsMismatch(failure)
                    ? error(
                            ErrorKind.USAGE,
                            request.kind,
                            request.path,
                            cause + tries
                                    + "Add the server's certificate to Java's trust store, or use http:// or USE_SSL false if it has none")
                    : error(
                            ErrorKind.TRY_AGAIN,
                            request.kind,
                            request.path,
                            cause + tries + "Check the endpoint and the network, then run the job again");
        }
    }
}
