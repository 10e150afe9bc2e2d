package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.memory.SizeParser;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher's search for the memory limit, on made-up /proc and /sys folders of a machine with 10 GB. */
class LauncherMemoryTest {
    private static final String NO_LIMIT_V1 = "9223372036854771712\n";

    @TempDir
    Path root;

    @Test
    void takesTheLowestLimitOnTheWayUpFromItsCgroup() throws Exception {
        assertThat(limitWith(Map.of(
                        "proc/self/cgroup", "0::/pod/job/app\n",
                        "sys/fs/cgroup/pod/job/app/memory.max", "max\n",
                        "sys/fs/cgroup/pod/job/memory.max", "3000000000\n",
                        "sys/fs/cgroup/pod/memory.max", "2000000000\n")))
                .isEqualTo("2000000000 /sys/fs/cgroup/pod/memory.max");
    }

    @Test
    void findsAVersion1LimitWhenOnlyItsOwnCgroupIsMounted() throws Exception {
        assertThat(limitWith(Map.of(
                        "proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/\n",
                        "sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n")))
                .isEqualTo("536870912 /sys/fs/cgroup/memory/memory.limit_in_bytes");
    }

    @Test
    void findsATaskLimitThatOnlyTheHierarchyShows() throws Exception {
        assertThat(limitWith(Map.of(
                        "proc/self/cgroup", "4:memory:/ecs/task/app\n",
                        "sys/fs/cgroup/memory/memory.limit_in_bytes", NO_LIMIT_V1,
                        "sys/fs/cgroup/memory/memory.stat", "cache 0\nhierarchical_memory_limit 2147483648\n")))
                .isEqualTo("2147483648 /sys/fs/cgroup/memory/memory.stat");
    }

    @Test
    void fallsBackToMostOfTheMachine() throws Exception {
        assertThat(limitWith(Map.of("proc/self/cgroup", "0::/\n", "sys/fs/cgroup/memory.max", "64000000000\n")))
                .isEqualTo("8000000000 80% of RAM");
    }

    @ParameterizedTest
    @ValueSource(strings = {"512MB", "2GiB", "1.5gb", ".5 G", "0900m", "300000000 bytes", "1TiB"})
    void readsSizesAsTheProgramDoes(String size) throws Exception {
        assertThat(bash("parse_size \"$1\" && echo $bytes", size))
                .isEqualTo(String.valueOf(SizeParser.parse(size, "size")));
    }

    @Test
    void aLimitAboveWhatIsThereGivesAHeapThatFits() throws Exception {
        assertThat(bash("find_memory_limit --memory \"$1\"; size_heap; echo $((heap < memory_present))", "900TB"))
                .isEqualTo("1");
    }

    private String limitWith(Map<String, String> files) throws Exception {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(root.resolve(file.getKey()).getParent());
            Files.writeString(root.resolve(file.getKey()), file.getValue());
        }
        Files.writeString(root.resolve("proc/meminfo"), "MemTotal:       9765625 kB\n");
        return bash("find_machine_limit \"$1\"; echo $memory_limit $memory_source", root.toString())
                .replace(root.toString(), "");
    }

    private static String bash(String script, String argument) throws Exception {
        Process shell = new ProcessBuilder(
                        "bash",
                        "-euc",
                        "source \"$0\"; " + script,
                        SluiceProcess.PROJECT.resolve("bin/lib/memory.sh").toString(),
                        argument)
                .redirectErrorStream(true)
                .start();
        return new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }
}
