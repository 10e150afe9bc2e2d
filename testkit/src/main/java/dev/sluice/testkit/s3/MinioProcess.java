package dev.sluice.testkit.s3;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

/** The {@code minio} program, serving one folder on a free loopback port. */
public final class MinioProcess implements AutoCloseable {
    static final String HEALTH_PATH = "/minio/health/cluster";
    static final Map<String, String> SETTINGS = Map.of(
            "MINIO_ROOT_USER",
            MinioServer.ACCESS_KEY,
            "MINIO_ROOT_PASSWORD",
            MinioServer.SECRET_KEY,
            "MINIO_KMS_SECRET_KEY",
            MinioServer.KMS_KEY + ":" + Base64.getEncoder().encodeToString(new byte[32]),
            "MINIO_UPDATE",
            "off",
            "MINIO_BROWSER",
            "off");
    private static final Duration START_TIMEOUT = Duration.ofSeconds(90);

    private final Process process;
    private final URI endpoint;

    private MinioProcess(Process process, URI endpoint) {
        this.process = process;
        this.endpoint = endpoint;
    }

    /** Keeps the objects and the log under {@code folder}, and returns once the server takes requests. */
    public static MinioProcess start(Path program, Path folder) throws IOException, InterruptedException {
        Path data = Files.createDirectories(folder.resolve("data"));
        Path log = folder.resolve("minio.log");
        String address = "127.0.0.1:" + freePort();
        ProcessBuilder builder = new ProcessBuilder(
                        program.toString(),
                        "server",
                        "--quiet",
                        "--address",
                        address,
                        "--certs-dir",
                        folder.resolve("certs").toString(),
                        data.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(SETTINGS);
        MinioProcess server = new MinioProcess(builder.start(), URI.create("http://" + address));
        Instant deadline = Instant.now().plus(START_TIMEOUT);
        while (!server.isReady()) {
            if (!server.process.isAlive() || Instant.now().isAfter(deadline)) {
                server.close();
                throw new IOException("MinIO did not start:\n" + Files.readString(log));
            }
            Thread.sleep(50);
        }
        return server;
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public URI endpoint() {
        return endpoint;
    }

    private boolean isReady() {
        try {
            HttpURLConnection health =
                    (HttpURLConnection) endpoint.resolve(HEALTH_PATH).toURL().openConnection();
            health.setReadTimeout(5_000);
            return health.getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException notListeningYet) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
