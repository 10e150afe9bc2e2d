package dev.sluice.testkit;

import static java.util.Objects.requireNonNull;

import dev.sluice.testkit.s3.Folders;
import dev.sluice.testkit.s3.MinioContainer;
import dev.sluice.testkit.s3.MinioProcess;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A PostgreSQL server on a loopback port, which asks for a password. */
public final class PostgresServer implements AutoCloseable {
    public static final String USER = "sluice";
    public static final String PASSWORD = "sluice-test-password";
    private static final String IMAGE = "postgres:17";
    private static final Duration START_TIMEOUT = Duration.ofSeconds(90);
    private static @Nullable PostgresServer shared;

    private final String host;
    private final int port;
    private final Runnable stop;
    private final AtomicInteger databases = new AtomicInteger();

    private PostgresServer(String host, int port, Runnable stop) {
        this.host = host;
        this.port = port;
        this.stop = stop;
    }

    /** This JVM's server, started on first use: a container where a Docker engine answers, otherwise the program. It does not wait for the disk. */
    public static synchronized PostgresServer shared() {
        if (shared == null) {
            shared = !"program".equals(System.getenv("SLUICE_TEST_POSTGRES")) && MinioContainer.dockerAnswers()
                    ? startContainer()
                    : start(findInitdb(), "fsync=off");
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    private static PostgresServer startContainer() {
        GenericContainer<?> container = new GenericContainer<>(IMAGE);
        container
                .withEnv(Map.of("POSTGRES_USER", USER, "POSTGRES_PASSWORD", PASSWORD))
                .withExposedPorts(5432)
                .waitingFor(Wait.forLogMessage(".*ready to accept connections.*\\s", 2))
                .start();
        return new PostgresServer(container.getHost(), container.getMappedPort(5432), container::stop);
    }

    private static Path findInitdb() {
        return Stream.concat(
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)),
                        Stream.of(System.getProperty("sluice.root", ".") + "/.tools/postgres/bin"))
                .map(folder -> Path.of(folder, "initdb"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException(
                                "These tests need PostgreSQL, but no Docker engine answers and there is no initdb on PATH. `bin/tools postgres` finds or installs it"));
    }

    /** With PostgreSQL's own defaults but for these settings. */
    public static PostgresServer start(Path initdb, String... settings) {
        try {
            Path programs = requireNonNull(initdb.toRealPath().getParent());
            Path folder = Files.createTempDirectory("sluice-postgres");
            // The server may have to run as another user.
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
            String data = folder.resolve("data").toString();
            int port = MinioProcess.freePort();
            run(
                    folder,
                    programs.resolve("initdb"),
                    "--pgdata",
                    data,
                    "--username",
                    USER,
                    "--auth",
                    "scram-sha-256",
                    "--encoding",
                    "UTF8",
                    "--no-locale",
                    "--no-sync",
                    "--pwfile",
                    Files.writeString(folder.resolve("password"), PASSWORD).toString());
            String options = Stream.concat(
                            Stream.of("port=" + port, "listen_addresses=127.0.0.1", "unix_socket_directories="),
                            Stream.of(settings))
                    .collect(Collectors.joining(" -c ", "-c ", ""));
            run(
                    folder,
                    programs.resolve("pg_ctl"),
                    "start",
                    "--wait",
                    "--pgdata",
                    data,
                    "--log",
                    folder.resolve("server.log").toString(),
                    "--options",
                    options);
            return new PostgresServer("127.0.0.1", port, () -> {
                run(folder, programs.resolve("pg_ctl"), "stop", "--wait", "--pgdata", data, "--mode", "immediate");
                Folders.delete(folder);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** PostgreSQL refuses to run as root. */
    private static void run(Path folder, Path program, String... arguments) {
        List<String> command = new ArrayList<>(
                System.getProperty("user.name").equals("root")
                        ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
                        : List.of());
        command.add(program.toString());
        command.addAll(List.of(arguments));
        try {
            Path log = folder.resolve("command.log");
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            if (!process.waitFor(START_TIMEOUT.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
                process.destroyForcibly();
                throw new IOException(command + " failed:\n" + Files.readString(log));
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public int port() {
        return port;
    }

    /** Makes an empty database that no other test uses, and returns its name. */
    public String newDatabase() {
        String name = "lake" + databases.incrementAndGet();
        try (Connection connection = connect("postgres");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return name;
    }

    /** As libpq and ATTACH take it. */
    public String address(String database) {
        return "host=" + host + " port=" + port + " dbname=" + database + " user=" + USER + " password=" + PASSWORD;
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://" + host + ":" + port + "/" + database, USER, PASSWORD);
    }

    @Override
    public void close() {
        stop.run();
    }
}
