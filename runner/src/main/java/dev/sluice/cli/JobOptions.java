package dev.sluice.cli;

import dev.sluice.error.SluiceException;
import dev.sluice.job.Limits;
import dev.sluice.job.Setup;
import dev.sluice.publish.PublishSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code run} and {@code sql} share. */
final class JobOptions implements Setup {
    private static final long MAX_GARBAGE_BYTES = 256 << 20;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "The value of $$NAME. May be repeated.")
    private List<String> parameters = new ArrayList<>();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description =
                    "The limit for the whole process, such as 2GB (SLUICE_MEMORY). Default: the container's limit, else 80%% of RAM.")
    private @Nullable String memory;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads that compute (SLUICE_THREADS). Default: the CPUs that the process may use.")
    private @Nullable String threads;

    @Option(
            names = "--temp-dir",
            paramLabel = "DIR",
            description = "Where to spill (SLUICE_TEMP_DIR). Default: the system's temporary folder.")
    private @Nullable String tempDirectory;

    @Option(
            names = "--max-temp",
            paramLabel = "SIZE",
            description = "The most to spill (SLUICE_MAX_TEMP). Default: no limit.")
    private @Nullable String maxTemp;

    @Option(
            names = "--single-writer",
            description =
                    "Declares that runs never overlap, for a store that ignores conditional writes (SLUICE_SINGLE_WRITER=true).")
    private boolean singleWriter;

    private long heapBytesKept;

    @Override
    public PublishSettings publishing() {
        String declared =
                Variables.text(singleWriter ? "true" : null, "--single-writer").orElse("false");
        if (!declared.equals("true") && !declared.equals("false")) {
            throw SluiceException.usage("SLUICE_SINGLE_WRITER takes true or false, not '" + declared + "'");
        }
        return PublishSettings.DEFAULT.withSingleWriter(declared.equals("true"));
    }

    Map<String, String> parameters() {
        Map<String, String> values = new LinkedHashMap<>();
        for (String parameter : parameters) {
            int equals = parameter.indexOf('=');
            if (equals <= 0) {
                // The text is left out, since it may be a secret that lost its name.
                throw SluiceException.usage("Each --param takes NAME=VALUE, but number " + (values.size() + 1)
                        + " has no name before an =");
            }
            String name = parameter.substring(0, equals);
            if (values.put(name, parameter.substring(equals + 1)) != null) {
                throw SluiceException.usage("The parameter " + name + " is given twice");
            }
        }
        return values;
    }

    @Override
    public Limits limits() {
        return Limits.of(
                Variables.given(memory, "--memory"),
                Variables.given(threads, "--threads"),
                Variables.given(tempDirectory, "--temp-dir"),
                Variables.given(maxTemp, "--max-temp"));
    }

    /** A large heap would fill with the garbage of many values before the JVM collected it. This process is ours alone. */
    @Override
    public void betweenValues() {
        if (heapBytes() - heapBytesKept > MAX_GARBAGE_BYTES) {
            System.gc();
            heapBytesKept = heapBytes();
        }
    }

    private static long heapBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    @Override
    public Map<String, String> environment() {
        return System.getenv();
    }
}
