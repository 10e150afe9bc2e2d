package dev.sluice.store;

import dev.sluice.error.SluiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;

/** The AWS SDK's settings in its usual order: system properties, then environment variables, then the profile. */
final class AwsSettings {
    private static final int DEFAULT_MAX_ATTEMPTS = 10;

    private final Map<String, String> environment;

    AwsSettings(Map<String, String> environment) {
        this.environment = environment;
    }

    /** A blank value counts as none. */
    Optional<String> get(String property, String variable) {
        return nonBlank(System.getProperty(property)).or(() -> nonBlank(environment.get(variable)));
    }

    Optional<String> variable(String name) {
        return nonBlank(environment.get(name));
    }

    private static Optional<String> nonBlank(@Nullable String value) {
        return value == null || value.isBlank() ? Optional.empty() : Optional.of(value.strip());
    }

    Optional<String> region() {
        return get("aws.region", "AWS_REGION")
                .or(() -> nonBlank(environment.get("AWS_DEFAULT_REGION")))
                .or(() -> profileFile().flatMap(this::profile).flatMap(profile -> profile.property("region")));
    }

    Optional<String> endpoint() {
        return get("aws.endpointUrlS3", "AWS_ENDPOINT_URL_S3")
                .or(() -> get("aws.endpointUrl", "AWS_ENDPOINT_URL"))
                .or(() -> profileFile().flatMap(this::endpointIn));
    }

    private Optional<String> endpointIn(ProfileFile file) {
        return profile(file)
                .flatMap(profile -> profile.property("services")
                        .flatMap(name -> file.getSection("services", name))
                        .flatMap(services -> services.property("s3.endpoint_url"))
                        .or(() -> profile.property("endpoint_url")));
    }

    int maxAttempts() {
        Optional<String> text = get("aws.maxAttempts", "AWS_MAX_ATTEMPTS");
        if (text.isPresent() && !text.get().matches("[1-9][0-9]{0,5}")) {
            throw SluiceException.usage(
                    "AWS_MAX_ATTEMPTS is '" + text.get() + "'. Set it to a number from 1 to 999999");
        }
        return text.map(Integer::parseInt).orElse(DEFAULT_MAX_ATTEMPTS);
    }

    Optional<String> chosenProfile() {
        return get("aws.profile", "AWS_PROFILE");
    }

    Optional<Profile> profile(ProfileFile file) {
        return file.profile(chosenProfile().orElse("default"));
    }

    /** The credentials file and the config file as they are now; empty if neither exists. */
    Optional<ProfileFile> profileFile() {
        Path credentials = location("aws.sharedCredentialsFile", "AWS_SHARED_CREDENTIALS_FILE", "credentials");
        Path config = location("aws.configFile", "AWS_CONFIG_FILE", "config");
        if (!Files.isRegularFile(credentials) && !Files.isRegularFile(config)) {
            return Optional.empty();
        }
        ProfileFile.Aggregator files = ProfileFile.aggregator();
        add(files, credentials, ProfileFile.Type.CREDENTIALS);
        add(files, config, ProfileFile.Type.CONFIGURATION);
        return Optional.of(files.build());
    }

    private Path location(String property, String variable, String name) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        String path = get(property, variable).orElse("~/.aws/" + name);
        return path.startsWith("~/") ? Path.of(home, path.substring(2)) : Path.of(path);
    }

    private static void add(ProfileFile.Aggregator files, Path path, ProfileFile.Type type) {
        try {
            if (Files.isRegularFile(path)) {
                files.addFile(ProfileFile.builder().content(path).type(type).build());
            }
        } catch (RuntimeException mayQuoteSecrets) {
            throw SluiceException.usage(
                    "Cannot read the AWS profiles in " + path + ". Check its syntax and permissions");
        }
    }
}
