package dev.sluice.store;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.SecretCall;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/** The checked options of a {@code CREATE SECRET}. No message quotes a value, since any of them may be a misplaced key. */
final class S3Secret {
    private static final List<String> OPTIONS = List.of(
            "type",
            "provider",
            "key_id",
            "secret",
            "session_token",
            "region",
            "endpoint",
            "url_style",
            "use_ssl",
            "kms_key_id",
            "requester_pays",
            "scope");

    private final Map<String, List<Value>> options;

    S3Secret(SecretCall call) {
        options = call.options();
        if (!text("type").orElse("").equalsIgnoreCase("s3")) {
            throw SluiceException.usage("CREATE SECRET supports only TYPE s3");
        }
        for (String name : options.keySet()) {
            if (!OPTIONS.contains(name)) {
                throw SluiceException.usage("The secret option " + upper(name) + " is not supported. The options are "
                        + upper(String.join(", ", OPTIONS)));
            }
        }
    }

    /** The prefixes of the paths that the secret is for. */
    List<String> scopes() {
        List<Value> values = options.getOrDefault("scope", List.of(Value.ofText("")));
        List<String> scopes = values.stream()
                .flatMap(value -> value.children().isEmpty() ? Stream.of(value) : value.children().stream())
                .map(value -> textOf("scope", value))
                .toList();
        if (scopes.isEmpty()) {
            throw wrong("scope", "one or more paths");
        }
        return scopes;
    }

    /** What the secret leaves out comes from the settings. */
    S3Endpoint endpoint(AwsSettings settings) {
        return new S3Endpoint(
                text("endpoint").or(settings::endpoint),
                text("region").or(settings::region),
                isFirstOf("url_style", "path", "vhost"),
                flag("use_ssl"));
    }

    S3Credentials credentials(AwsSettings settings) {
        boolean chain = isFirstOf("provider", "credential_chain", "config").orElse(false);
        Optional<String> id = text("key_id");
        Optional<String> secret = text("secret");
        Optional<String> token = text("session_token");
        if (id.isPresent() != secret.isPresent() || (token.isPresent() && id.isEmpty())) {
            throw SluiceException.usage("A secret with KEY_ID, SECRET or SESSION_TOKEN needs both KEY_ID and SECRET");
        }
        AwsCredentialsIdentity keys =
                id.isEmpty() ? null : S3Credentials.keys(id.get(), secret.orElseThrow(), token.orElse(""));
        return new S3Credentials(settings, keys, chain);
    }

    BucketPolicy policy(AwsSettings settings) {
        return new BucketPolicy(settings, flag("requester_pays"), text("kms_key_id"));
    }

    private Optional<Boolean> flag(String option) {
        List<Value> values = options.get(option);
        if (values != null && values.isEmpty()) {
            return Optional.of(true);
        }
        if (values != null && values.size() == 1) {
            for (Type type : List.of(Type.BOOLEAN, Type.INTEGER)) {
                if (values.getFirst().type().equals(type) && !values.getFirst().isNull()) {
                    return Optional.of(values.getFirst().word() != 0);
                }
            }
        }
        return isFirstOf(option, "true", "false");
    }

    private Optional<Boolean> isFirstOf(String option, String first, String second) {
        Optional<String> value = text(option);
        if (value.isPresent()
                && !value.get().equalsIgnoreCase(first)
                && !value.get().equalsIgnoreCase(second)) {
            throw wrong(option, first + " or " + second);
        }
        return value.map(first::equalsIgnoreCase);
    }

    /** An empty text counts as none. */
    private Optional<String> text(String option) {
        List<Value> values = options.get(option);
        if (values == null) {
            return Optional.empty();
        }
        if (values.size() != 1) {
            throw wrong(option, "one value");
        }
        return Optional.of(textOf(option, values.getFirst())).filter(text -> !text.isEmpty());
    }

    private static String textOf(String option, Value value) {
        if (value.isNull() || !value.type().equals(Type.VARCHAR)) {
            throw wrong(option, "text in single quotes");
        }
        return value.text();
    }

    private static SluiceException wrong(String option, String expected) {
        return SluiceException.usage("The secret option " + upper(option) + " takes " + expected);
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
