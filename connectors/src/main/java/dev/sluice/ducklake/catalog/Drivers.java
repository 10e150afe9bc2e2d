package dev.sluice.ducklake.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** Finds a JDBC driver on the class path, or in the jars that the launcher keeps off it and names in {@code sluice.drivers}. */
public final class Drivers {
    private static final ClassLoader LOADER =
            new URLClassLoader(jars().stream().map(Drivers::urlOf).toArray(URL[]::new), Drivers.class.getClassLoader());

    private Drivers() {}

    public static List<Path> jars() {
        return Stream.of(System.getProperty("sluice.drivers", "").split(File.pathSeparator))
                .filter(jar -> !jar.isEmpty())
                .map(Path::of)
                .toList();
    }

    public static ClassLoader loader() {
        return LOADER;
    }

    private static URL urlOf(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Connection connect(String driver, String url, Properties properties) throws SQLException {
        try {
            return requireNonNull(Class.forName(driver, true, LOADER)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance()
                    .connect(url, properties));
        } catch (ReflectiveOperationException e) {
            throw SluiceException.usage("This catalog needs the JDBC driver " + driver + " on the class path");
        }
    }
}
