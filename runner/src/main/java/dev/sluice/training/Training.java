package dev.sluice.training;

import dev.sluice.cli.Main;
import dev.sluice.ducklake.catalog.Drivers;
import dev.sluice.job.Demo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Uses the command line as users do, so that the JVM can save the classes that it loads. */
public final class Training {
    private Training() {}

    /** Takes an empty folder to work in. TLS needs a key for 127.0.0.1 in the JVM's default key and trust stores. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        String lake = Demo.resource(Training.class, "lake.sql");
        String job = Demo.resource(Training.class, "job.sql");

        expect(0, "demo", folder.resolve("demo").toString());
        run(folder, lake + job, folder.resolve("lake").toString());
        expect(
                0,
                "run",
                folder + "/job.sql",
                "--each",
                "lake=" + folder + "/lake2",
                "--run-id",
                "1",
                "--report",
                folder + "/report.json");
        try (LoopbackS3 s3 = new LoopbackS3()) {
            run(folder, secret(s3.plainPort(), false) + lake + job, "s3://training");
            run(folder, secret(s3.tlsPort(), true) + job, "s3://training");
        }
        trainOnLake(folder);
        for (String format : List.of("table", "csv", "json")) {
            expect(0, "sql", "--format", format, "SELECT 1, 2.5, 'a', DATE '2025-01-01', 0.5::DOUBLE, NULL");
        }
        expect(2, "sql", "SELECT nothing");
        // Only an ordinary exit writes the cache.
        System.exit(0);
    }

    /** The second run meets what the first has committed. There is no PostgreSQL to run on, so its driver is only loaded. */
    private static void trainOnLake(Path folder) throws IOException {
        String job = Files.writeString(folder.resolve("tables.sql"), Demo.resource(Training.class, "tables.sql"))
                .toString();
        String[] parameters = {"--param=catalog=" + folder + "/lake.sqlite", "--param=lake=" + folder};
        expect(0, "run", job, "--run-id=1", parameters[0], parameters[1]);
        expect(0, "sql", "-f", job, parameters[0], parameters[1]);
        for (Path jar : Drivers.jars()) {
            try (JarFile classes = new JarFile(jar.toFile())) {
                for (JarEntry entry : Collections.list(classes.entries())) {
                    if (entry.getName()
                            .matches(
                                    "org/postgresql/((core|jdbc|util|shaded|hostchooser|ssl|plugin)/.*|[^/]*)\\.class")) {
                        load(entry.getName().replace(".class", "").replace('/', '.'));
                    }
                }
            }
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, Drivers.loader());
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            // It is for an optional library.
        }
    }

    private static String secret(int port, boolean tls) {
        return "CREATE SECRET (TYPE s3, PROVIDER credential_chain, ENDPOINT '127.0.0.1:" + port
                + "', URL_STYLE 'path', USE_SSL " + tls + ");\n";
    }

    private static void run(Path folder, String sql, String lake) throws IOException {
        expect(0, "run", Files.writeString(folder.resolve("job.sql"), sql).toString(), "--param", "lake=" + lake);
    }

    private static void expect(int exitCode, String... command) {
        if (Main.execute(command) != exitCode) {
            throw new IllegalStateException("Unexpected outcome of " + String.join(" ", command));
        }
    }
}
