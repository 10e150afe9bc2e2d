package dev.sluice.store;

import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.AwsSessionCredentialsIdentity;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * The keys that sign requests. The SDK's providers are tried in its usual order, but only the first that is configured:
 * a broken role is an error, never a fall through to the machine's own, and plain keys load no provider at all.
 */
final class S3Credentials implements AutoCloseable {
    private static final List<String> PROFILE_SOURCES = List.of(
            "aws_access_key_id",
            "role_arn",
            "credential_process",
            "sso_session",
            "sso_start_url",
            "sso_role_name",
            "login_session");
    private static final String ADVICE = "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, choose a profile with"
            + " AWS_PROFILE, give the job a role, or use CREATE SECRET";

    private final AwsSettings settings;
    private final @Nullable AwsCredentialsIdentity fixed;
    private final boolean useProviders;
    private @Nullable AwsCredentialsProvider provider;

    /** With no keys here or in the environment, and no providers, requests are anonymous. */
    S3Credentials(AwsSettings settings, @Nullable AwsCredentialsIdentity keys, boolean useProviders) {
        this.settings = settings;
        this.fixed = keys != null ? keys : keysIn(settings);
        this.useProviders = useProviders && fixed == null;
    }

    private static @Nullable AwsCredentialsIdentity keysIn(AwsSettings settings) {
        Optional<String> id = settings.get("aws.accessKeyId", "AWS_ACCESS_KEY_ID");
        Optional<String> secret = settings.get("aws.secretAccessKey", "AWS_SECRET_ACCESS_KEY");
        if (id.isPresent() != secret.isPresent()) {
            throw SluiceException.usage(
                    "Only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set. Set both or neither");
        }
        return id.isEmpty()
                ? null
                : keys(
                        id.get(),
                        secret.get(),
                        settings.get("aws.sessionToken", "AWS_SESSION_TOKEN").orElse(""));
    }

    static AwsCredentialsIdentity keys(String id, String secret, String sessionToken) {
        return checked(
                sessionToken.isEmpty()
                        ? AwsCredentialsIdentity.create(id, secret)
                        : AwsSessionCredentialsIdentity.create(id, secret, sessionToken));
    }

    /** The JDK would refuse such a header with a message that quotes it. */
    private static AwsCredentialsIdentity checked(AwsCredentialsIdentity keys) {
        String sent = keys.accessKeyId() + tokenOf(keys);
        for (int i = 0; i < sent.length(); i++) {
            if (Character.isISOControl(sent.charAt(i))) {
                throw SluiceException.usage(
                        "The S3 key id or session token holds a line break or another control character. Remove it");
            }
        }
        return keys;
    }

    private static String tokenOf(AwsCredentialsIdentity keys) {
        return keys instanceof AwsSessionCredentialsIdentity session ? session.sessionToken() : "";
    }

    /** Takes these keys out of a text that a server wrote. */
    static String redact(String text, @Nullable AwsCredentialsIdentity keys) {
        String safe = text;
        for (String secret :
                keys == null ? List.<String>of() : List.of(tokenOf(keys), keys.secretAccessKey(), keys.accessKeyId())) {
            safe = secret.isEmpty() ? safe : safe.replace(secret, "***");
        }
        return safe;
    }

    /**
     * The keys for a request now; null for anonymous access.
     *
     * @throws IOException if a service that hands out keys could not be reached
     */
    @Nullable
    AwsCredentialsIdentity resolve() throws IOException {
        if (!useProviders) {
            return fixed;
        }
        AwsCredentialsProvider source = provider();
        try {
            return checked(source.resolveCredentials());
        } catch (RuntimeException e) {
            if (source instanceof InstanceProfileCredentialsProvider) {
                throw noneFound();
            }
            // The causes are left behind, since they can quote what a credential process or a service returned.
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (mayPass(cause)) {
                    throw new IOException("no answer from the service that hands out credentials");
                }
            }
            throw SluiceException.usage("the AWS credentials could not be loaded (" + e.getMessage() + "). " + ADVICE);
        }
    }

    private static boolean mayPass(Throwable failure) {
        return failure instanceof SocketException
                || failure instanceof SocketTimeoutException
                || failure instanceof UnknownHostException
                || (failure instanceof SdkServiceException refusal
                        && (refusal.statusCode() >= 500 || refusal.isThrottlingException()));
    }

    /** Forgets what the provider has cached. Returns false if the keys cannot change. */
    boolean refresh() {
        forgetProvider();
        return useProviders;
    }

    /** It is not closed, since other threads may be using it. It runs no threads of its own. */
    private synchronized void forgetProvider() {
        provider = null;
    }

    private synchronized AwsCredentialsProvider provider() {
        if (provider == null) {
            provider = firstConfigured();
        }
        return provider;
    }

    private AwsCredentialsProvider firstConfigured() {
        Optional<String> tokenFile = settings.get("aws.webIdentityTokenFile", "AWS_WEB_IDENTITY_TOKEN_FILE");
        if (tokenFile.isPresent()) {
            return WebIdentityTokenFileCredentialsProvider.builder()
                    .webIdentityTokenFile(Path.of(tokenFile.get()))
                    .roleArn(settings.get("aws.roleArn", "AWS_ROLE_ARN").orElse(null))
                    .roleSessionName(settings.get("aws.roleSessionName", "AWS_ROLE_SESSION_NAME")
                            .orElse(null))
                    .build();
        }
        Optional<ProfileFile> file = settings.profileFile();
        Optional<Profile> profile = file.flatMap(settings::profile);
        if (profile.isEmpty() && settings.chosenProfile().isPresent()) {
            throw SluiceException.usage(
                    "there is no AWS profile named " + settings.chosenProfile().get() + ". Check AWS_PROFILE");
        }
        if (profile.isPresent()
                && !Collections.disjoint(profile.get().properties().keySet(), PROFILE_SOURCES)) {
            return ProfileCredentialsProvider.builder()
                    .profileFile(file.orElseThrow())
                    .profileName(profile.get().name())
                    .build();
        }
        if (settings.get("aws.containerCredentialsPath", "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI")
                        .isPresent()
                || settings.get("aws.containerCredentialsFullUri", "AWS_CONTAINER_CREDENTIALS_FULL_URI")
                        .isPresent()) {
            return ContainerCredentialsProvider.builder().build();
        }
        if (Boolean.parseBoolean(settings.get("aws.disableEc2Metadata", "AWS_EC2_METADATA_DISABLED")
                .orElse(""))) {
            throw noneFound();
        }
        return InstanceProfileCredentialsProvider.create();
    }

    private static SluiceException noneFound() {
        return SluiceException.usage("no AWS credentials were found. " + ADVICE);
    }

    @Override
    public synchronized void close() {
        if (provider instanceof SdkAutoCloseable closeable) {
            closeable.close();
        }
    }
}
