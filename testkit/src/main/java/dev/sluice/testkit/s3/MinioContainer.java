package dev.sluice.testkit.s3;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** MinIO under Testcontainers, which removes the container when the JVM ends. */
public final class MinioContainer {
    private static final String IMAGE = "quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z";
    private static final int PORT = 9000;

    private MinioContainer() {}

    /** Testcontainers takes seconds to conclude that there is no engine, so it is asked only if there may be one. */
    public static boolean dockerAnswers() {
        boolean installed = System.getenv("DOCKER_HOST") != null
                || Files.exists(Path.of("/var/run/docker.sock"))
                || Files.exists(Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"));
        return installed && DockerClientFactory.instance().isDockerAvailable();
    }

    static URI start() {
        GenericContainer<?> container = new GenericContainer<>(IMAGE);
        container
                .withEnv(MinioProcess.SETTINGS)
                .withCommand("server", "/data")
                .withExposedPorts(PORT)
                .waitingFor(Wait.forHttp(MinioProcess.HEALTH_PATH))
                .start();
        return URI.create("http://" + container.getHost() + ":" + container.getMappedPort(PORT));
    }
}
