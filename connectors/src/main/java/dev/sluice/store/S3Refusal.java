package dev.sluice.store;

import dev.sluice.error.ErrorKind;
import java.io.IOException;
import java.util.Set;

/** An error that the server answered with. The code is empty when there was no body, as for HEAD. */
final class S3Refusal extends IOException {
    private static final Set<String> TRANSIENT = Set.of(
            "InternalError",
            "SlowDown",
            "ServiceUnavailable",
            "RequestTimeout",
            "IncompleteBody",
            "BadDigest",
            "OperationAborted",
            "ConditionalRequestConflict");
    private static final Set<String> EXPIRED =
            Set.of("ExpiredToken", "TokenRefreshRequired", "InvalidToken", "InvalidTokenId");
    private static final Set<String> ABSENT_OR_CHANGED =
            Set.of("NoSuchKey", "NoSuchUpload", "PreconditionFailed", "InvalidRange");

    private final int status;
    private final String code;
    private final String region;

    S3Refusal(int status, String code, String message, String region) {
        super((code.isEmpty() ? "HTTP " + status : code) + (message.isEmpty() ? "" : " (" + message + ")"));
        this.status = status;
        this.code = code;
        this.region = region;
    }

    /** Where the server says that the bucket is; empty if it does not say. */
    String region() {
        return region;
    }

    boolean isTransient() {
        return TRANSIENT.contains(code) || status == 408 || status == 429 || (status >= 500 && status != 501);
    }

    boolean mayBeExpiredCredentials() {
        return EXPIRED.contains(code) || isUnexplained();
    }

    /** The reply to a HEAD has no body to say whether its 400 is a timeout, an expired token or our fault. */
    boolean isUnexplained() {
        return status == 400 && code.isEmpty();
    }

    /** Whether the object or upload is missing, or is not the version that the request named. */
    boolean isAbsentOrChanged() {
        return ABSENT_OR_CHANGED.contains(code) || status == 412 || (status == 404 && code.isEmpty());
    }

    ErrorKind kind() {
        if (isTransient() || code.equals("NoSuchUpload")) {
            return ErrorKind.TRY_AGAIN;
        }
        return status == 404 || code.equals("InvalidObjectState") || code.equals("TooLarge")
                ? ErrorKind.DATA
                : ErrorKind.USAGE;
    }

    String advice() {
        if (kind() == ErrorKind.TRY_AGAIN) {
            return "Run the job again later";
        }
        if (code.equals("InvalidObjectState")) {
            return "Restore the object from its archive";
        }
        if (code.equals("RequestTimeTooSkewed")) {
            return "Set this machine's clock";
        }
        if (status == 401 || status == 403 || code.equals("AccessDenied") || EXPIRED.contains(code)) {
            return "Check the credentials and what they are allowed to do";
        }
        return status == 404
                ? "Check the bucket's name and the endpoint"
                : "Check the path, the endpoint and the region";
    }
}
