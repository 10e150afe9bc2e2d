package dev.sluice.store;

import static dev.sluice.store.StoreContract.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.ErrorKind;
import dev.sluice.spi.SecretCall;
import dev.sluice.testkit.s3.Fault;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.testkit.s3.RecordingProxy;
import dev.sluice.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3SettingsTest {
    private static final String HIDDEN = "hidden-value";

    private final MinioServer minio = MinioServer.shared();
    private final String root = "s3://" + minio.newBucket() + "/";
    private final RecordingProxy proxy = new RecordingProxy(minio);

    @TempDir
    Path home;

    @AfterEach
    void close() {
        proxy.close();
    }

    /** Has an endpoint but neither keys nor a region, unless these pairs add them. */
    private Stores open(String... pairs) {
        Map<String, String> environment = new HashMap<>(Map.of(
                "HOME",
                home.toString(),
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_ENDPOINT_URL",
                proxy.endpoint().toString()));
        for (int i = 0; i < pairs.length; i += 2) {
            environment.put(pairs[i], pairs[i + 1]);
        }
        return new Stores(environment);
    }

    private static SecretCall secret(String name, String... pairs) {
        Map<String, List<Value>> options = new HashMap<>(Map.of("type", List.of(Value.ofText("S3"))));
        for (int i = 0; i < pairs.length; i += 2) {
            options.put(pairs[i], List.of(Value.ofText(pairs[i + 1])));
        }
        return new SecretCall(name, false, false, options);
    }

    private static SecretCall rightKeys(String name, String scope) {
        return secret(name, "key_id", MinioServer.ACCESS_KEY, "secret", MinioServer.SECRET_KEY, "scope", scope);
    }

    @Test
    void noCredentialsIsAUsageError() {
        try (Stores stores = open()) {
            assertFails(ErrorKind.USAGE, () -> stores.stat(root + "a"))
                    .hasMessageContainingAll(root + "a", "no AWS credentials");
        }
        try (Stores stores = open("AWS_PROFILE", "absent")) {
            assertFails(ErrorKind.USAGE, () -> stores.stat(root + "a")).hasMessageContaining("absent");
        }
        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void aProfileGivesKeysRegionAndEndpoint() throws IOException {
        Path config = Files.writeString(home.resolve("config"), """
                [profile lake]
                region = eu-north-1
                services = mine
                credential_process = echo '{"Version": 1, "AccessKeyId": "%s", "SecretAccessKey": "%s"}'
                [services mine]
                s3 =
                  endpoint_url = %s
                """.formatted(
                        MinioServer.ACCESS_KEY, MinioServer.SECRET_KEY, proxy.endpoint()));
        AwsSettings settings = new AwsSettings(
                Map.of("HOME", home.toString(), "AWS_CONFIG_FILE", config.toString(), "AWS_PROFILE", "lake"));
        assertThat(settings.endpoint()).contains(proxy.endpoint().toString());
        try (Stores stores = open("AWS_CONFIG_FILE", config.toString(), "AWS_PROFILE", "lake")) {
            assertThat(stores.list(root, true, "").files()).isEmpty();
        }
        assertThat(proxy.requests().getFirst().headers().getFirst("Authorization"))
                .contains("/eu-north-1/");
    }

    @Test
    void theLongestScopeWins() {
        try (Stores stores = open()) {
            stores.createSecret(secret("", "key_id", "other", "secret", "wrong"));
            stores.createSecret(rightKeys("lake", root + "lake"));
            stores.createSecret(
                    secret("private", "key_id", "other", "secret", "wrong", "scope", root + "lake/private"));
            assertThat(stores.get(root + "lake/a")).isEmpty();
            assertFails(ErrorKind.USAGE, () -> stores.get(root + "a"));
            assertFails(ErrorKind.USAGE, () -> stores.get(root + "lake/private/a"));

            Map<String, List<Value>> right = rightKeys("", "s3://").options();
            assertFails(ErrorKind.USAGE, () -> stores.createSecret(new SecretCall("", false, false, right)))
                    .hasMessageContaining("exists");
            stores.createSecret(new SecretCall("", false, true, right));
            assertFails(ErrorKind.USAGE, () -> stores.get(root + "a"));
            stores.createSecret(new SecretCall("", true, false, right));
            assertThat(stores.get(root + "a")).isEmpty();
        }
    }

    @Test
    void aSecretNamesItsOwnEndpointAndMayUseTheChain() {
        try (Stores stores =
                open("AWS_ACCESS_KEY_ID", MinioServer.ACCESS_KEY, "AWS_SECRET_ACCESS_KEY", MinioServer.SECRET_KEY)) {
            SecretCall call = secret(
                    "",
                    "provider",
                    "credential_chain",
                    "endpoint",
                    minio.endpoint().getAuthority(),
                    "url_style",
                    "path");
            call.options().put("use_ssl", List.of(Value.FALSE));
            stores.createSecret(call);
            assertThat(stores.list(root, true, "").files()).isEmpty();
        }
        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void aSecretWithoutKeysIsAnonymous() {
        try (Stores stores = open()) {
            stores.createSecret(secret(""));
            assertFails(ErrorKind.USAGE, () -> stores.get(root + "a")).hasMessageContaining("AccessDenied");
        }
        assertThat(proxy.requests().getFirst().headers()).doesNotContainKey("Authorization");
    }

    @Test
    void tlsToAPlainServerSaysWhatToDo() {
        try (Stores stores = open()) {
            stores.createSecret(secret("", "endpoint", minio.endpoint().getAuthority()));
            assertFails(ErrorKind.USAGE, () -> stores.get(root + "a")).hasMessageContaining("USE_SSL false");
        }
    }

    @Test
    void wrongOptionsAreRefusedByNameAndNeverQuoted() {
        Map<String, SecretCall> calls = Map.of(
                "TYPE", secret("", "type", HIDDEN),
                "PROVIDER", secret("", "provider", HIDDEN),
                "SSE_C_KEY", secret("", "sse_c_key", HIDDEN),
                "URL_STYLE", secret("", "url_style", HIDDEN),
                "USE_SSL", secret("", "use_ssl", HIDDEN),
                "KEY_ID", secret("", "secret", HIDDEN),
                "endpoint", secret("", "endpoint", "http://user:" + HIDDEN + "@127.0.0.1"),
                "region", secret("", "region", HIDDEN + "/"),
                "line break", secret("", "key_id", "id", "secret", HIDDEN, "session_token", HIDDEN + "\nx"));
        try (Stores stores = open()) {
            calls.forEach((named, call) -> assertFails(ErrorKind.USAGE, () -> stores.createSecret(call))
                    .hasMessageContaining(named)
                    .hasMessageNotContaining(HIDDEN)
                    .hasNoCause());
            assertFails(ErrorKind.USAGE, () -> stores.stat("s3://id:" + HIDDEN + "@bucket/a"))
                    .hasMessageNotContaining(HIDDEN);
        }
    }

    @Test
    void keysThatAServerOrAProcessRepeatsStayHidden() throws IOException {
        proxy.inject(
                _ -> true,
                1,
                Fault.reply(403, Map.of(), "<Error><Code>No</Code><Message>Bad " + HIDDEN + "</Message></Error>"));
        try (Stores stores =
                open("AWS_ACCESS_KEY_ID", "id", "AWS_SECRET_ACCESS_KEY", "key", "AWS_SESSION_TOKEN", HIDDEN)) {
            assertFails(ErrorKind.USAGE, () -> stores.get(root + "a"))
                    .hasMessageContaining("Bad ***")
                    .hasNoCause();
        }
        for (String profile : List.of("credential_process = echo " + HIDDEN, HIDDEN)) {
            Path config = Files.writeString(home.resolve("config"), "[default]\n" + profile);
            try (Stores stores = open("AWS_CONFIG_FILE", config.toString())) {
                assertFails(ErrorKind.USAGE, () -> stores.get(root + "a"))
                        .hasMessageNotContaining(HIDDEN)
                        .hasNoCause();
            }
        }
    }

    @Test
    void addressesFollowTheEndpointRegionAndBucketName() {
        assertThat(address(null, null, "lake")).isEqualTo("https://lake.s3.us-east-1.amazonaws.com/");
        assertThat(address(null, "eu-west-1", "a.lake")).isEqualTo("https://s3.eu-west-1.amazonaws.com/a.lake/");
        assertThat(address(null, "cn-north-1", "lake")).isEqualTo("https://lake.s3.cn-north-1.amazonaws.com.cn/");
        assertThat(address("http://minio.test:9000/s3", null, "lake")).isEqualTo("http://minio.test:9000/s3/lake/");
        assertThat(address("minio.test", null, "lake")).isEqualTo("https://minio.test/lake/");
    }

    private static String address(String endpoint, String region, String bucket) {
        return new S3Endpoint(
                        Optional.ofNullable(endpoint), Optional.ofNullable(region), Optional.empty(), Optional.empty())
                .locate(bucket)
                .url()
                .toString();
    }
}
