package dev.sluice.bench;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.Folders;
import dev.sluice.testkit.s3.MinioProcess;
import dev.sluice.testkit.s3.MinioServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A lake in MinIO behind the slow link. The server's copy is kept between runs while the lake stays the same. */
final class ServedLake implements AutoCloseable {
    static final String BUCKET = "acme-lake";

    private final MinioProcess process;
    final MinioServer minio;
    final SlowLink link;

    /** The server keeps its copy in {@code folder}. */
    ServedLake(Path lake, Path folder, Path work) throws IOException, InterruptedException {
        Path stamp = folder.resolve("holds");
        String contents = describe(lake);
        boolean current = Files.exists(stamp) && Files.readString(stamp).equals(contents);
        if (!current) {
            Folders.delete(folder);
        }
        process = MinioProcess.start(Tools.find("minio"), folder);
        minio = new MinioServer(process.endpoint());
        if (!current) {
            System.err.println("Copying " + lake + " into MinIO");
            minio.upload(lake, minio.createBucket(BUCKET), "");
            Files.writeString(stamp, contents);
        }
        PageCache.load(folder.resolve("data").resolve(BUCKET));
        link = new SlowLink(process.endpoint().getPort(), work);
    }

    private static String describe(Path lake) {
        return Folders.files(lake).stream()
                .map(file -> file + " " + file.toFile().length() + " "
                        + file.toFile().lastModified())
                .collect(Collectors.joining("\n"));
    }

    /** The variables that send a process through the slow link. */
    Map<String, String> environment() {
        return MinioServer.environment(link.endpoint());
    }

    /** Runs the SQL on this lake, from a file that it writes. The httpfs of conda-forge is unsigned, and is loaded by its path. */
    List<String> duckDbCommand(int threads, String sql, Path script) throws IOException, InterruptedException {
        Path program = Tools.find("duckdb");
        Path httpfs = Folders.files(
                        program.resolveSibling("../duckdb/extensions").normalize())
                .stream()
                .filter(file -> file.endsWith("httpfs.duckdb_extension"))
                .findFirst()
                .orElseThrow(() -> new IOException("No httpfs extension is installed beside " + program));
        String settings = """
                SET autoinstall_known_extensions = false;
                LOAD %s;
                CREATE SECRET (TYPE s3, KEY_ID '%s', SECRET '%s', REGION 'us-east-1', ENDPOINT '%s', URL_STYLE 'path', USE_SSL false);
                %s
                """.formatted(
                        DuckDb.literal(httpfs),
                        MinioServer.ACCESS_KEY,
                        MinioServer.SECRET_KEY,
                        link.endpoint().getAuthority(),
                        threads == 0 ? "" : "SET threads = " + threads + ";");
        return List.of(
                program.toString(),
                "-unsigned",
                "-bail",
                "-init",
                "/dev/null",
                "-f",
                Files.writeString(script, settings + sql).toString());
    }

    @Override
    public void close() {
        link.close();
        process.close();
    }
}
