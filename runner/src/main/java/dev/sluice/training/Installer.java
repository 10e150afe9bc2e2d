package dev.sluice.training;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Does once, to the installed copies of the jars, what every job would otherwise spend its start on. */
public final class Installer {
    /** As bash names a platform, and as each library's jar does. SQLite's names are Snappy's. */
    private record Platform(String name, String snappy, String zstd, String suffix) {}

    private static final List<Platform> PLATFORMS = List.of(
            new Platform("linux-gnu-x86_64", "Linux/x86_64", "linux/amd64", ".so"),
            new Platform("linux-gnu-aarch64", "Linux/aarch64", "linux/aarch64", ".so"),
            new Platform("darwin-x86_64", "Mac/x86_64", "darwin/x86_64", ".dylib"),
            new Platform("darwin-aarch64", "Mac/aarch64", "darwin/aarch64", ".dylib"));

    private Installer() {}

    /** Takes the folder for native libraries, picocli's jar and zstd-jni's. */
    public static void main(String[] arguments) throws IOException {
        unpackLibraries(Path.of(arguments[0]));
        editClasses(Path.of(arguments[1]), Installer::upgrade);
        editClasses(Path.of(arguments[2]), Installer::dropIfVersioned);
    }

    private interface ClassEdit {
        void apply(Path classFile) throws IOException;
    }

    /** The codecs and SQLite would unpack themselves into the temporary folder, which may also forbid running code. */
    private static void unpackLibraries(Path folder) throws IOException {
        for (Platform platform : PLATFORMS) {
            Path target = Files.createDirectories(folder.resolve(platform.name()));
            unpack("/org/xerial/snappy/native/" + platform.snappy(), "libsnappyjava" + platform.suffix(), target);
            unpack("/org/sqlite/native/" + platform.snappy(), "libsqlitejdbc" + platform.suffix(), target);
            unpack("/" + platform.zstd(), "libzstd-jni-" + ZstdVersion.VERSION + platform.suffix(), target);
        }
    }

    private static void unpack(String resourceFolder, String name, Path folder) throws IOException {
        try (InputStream bytes = Installer.class.getResourceAsStream(resourceFolder + "/" + name)) {
            Files.copy(requireNonNull(bytes, () -> name + " has no build for " + resourceFolder), folder.resolve(name));
        }
    }

    /**
     * The AOT cache leaves out classes that were compiled for Java 5, as picocli's are, and all that use them. They only
     * lack stack maps, which the class file API adds.
     */
    private static void upgrade(Path classFile) throws IOException {
        ClassTransform upgrade = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
                .andThen((builder, element) -> builder.with(
                        element instanceof ClassFileVersion
                                ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                                : element));
        Files.write(classFile, ClassFile.of().transformClass(ClassFile.of().parse(classFile), upgrade));
    }

    /**
     * On newer Javas zstd-jni calls the same library through method handles, and links dozens of them at first use. Its
     * classes for older ones use JNI, which costs nothing to start.
     */
    private static void dropIfVersioned(Path classFile) throws IOException {
        if (classFile.startsWith("/META-INF/versions")) {
            Files.delete(classFile);
        }
    }

    private static void editClasses(Path jar, ClassEdit edit) throws IOException {
        // Works on a copy, since this JVM has the jar open.
        Path copy = Files.copy(jar, jar.resolveSibling(jar.getFileName() + ".new"));
        try (FileSystem zip = FileSystems.newFileSystem(copy);
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.filter(
                            path -> path.toString().endsWith(".class") && !path.endsWith("module-info.class"))
                    .toList()) {
                edit.apply(entry);
            }
        }
        Files.move(copy, jar, StandardCopyOption.REPLACE_EXISTING);
    }
}
