package dev.sluice.store;

import dev.sluice.error.SluiceException;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.http.SdkHttpMethod;

/** The headers that some buckets demand: of requester pays, and of server-side encryption. */
final class BucketPolicy {
    private static final String KMS = "aws:kms";
    private static final List<String> ENCRYPTIONS = List.of("AES256", KMS, "aws:kms:dsse");

    private final boolean requesterPays;
    private final Optional<String> encryption;
    private final Optional<String> kmsKey;

    /** What a secret leaves out comes from the settings. */
    BucketPolicy(AwsSettings settings, Optional<Boolean> secretPays, Optional<String> secretKmsKey) {
        requesterPays =
                secretPays.orElseGet(() -> choice(settings, "SLUICE_S3_REQUESTER_PAYS", List.of("true", "false"))
                        .equals(Optional.of("true")));
        kmsKey = secretKmsKey.or(() -> settings.variable("SLUICE_S3_KMS_KEY_ID"));
        if (kmsKey.isPresent() && !kmsKey.get().matches("[!-~]+")) {
            throw SluiceException.usage("A KMS key is named by its id, alias or ARN, which have no spaces");
        }
        Optional<String> chosen = choice(settings, "SLUICE_S3_SSE", ENCRYPTIONS);
        encryption = kmsKey.isEmpty()
                ? chosen
                : Optional.of(chosen.filter(name -> name.startsWith(KMS)).orElse(KMS));
    }

    private static Optional<String> choice(AwsSettings settings, String variable, List<String> choices) {
        Optional<String> value = settings.variable(variable);
        if (value.isPresent() && !choices.contains(value.get())) {
            throw SluiceException.usage(variable + " takes one of " + String.join(", ", choices));
        }
        return value;
    }

    S3Request applyTo(S3Request request) {
        if (requesterPays) {
            request.header("x-amz-request-payer", "requester");
        }
        // S3 refuses these on parts and reads.
        boolean startsObject = request.query.containsKey("uploads")
                ? request.method == SdkHttpMethod.POST
                : request.method == SdkHttpMethod.PUT && !request.query.containsKey("partNumber");
        if (startsObject) {
            encryption.ifPresent(name -> request.header("x-amz-server-side-encryption", name));
            kmsKey.ifPresent(key -> request.header("x-amz-server-side-encryption-aws-kms-key-id", key));
        }
        return request;
    }
}
