package dev.sluice.ducklake.upkeep;

import dev.sluice.dataset.Locations;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.write.FileTag;
import dev.sluice.ducklake.write.RunningWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes files under the lake's folder that the catalog no longer needs, or never listed. */
public final class Cleanup {
    private Cleanup() {}

    private record Scheduled(long id, String path, long micros) {}

    /** Deletes the files that were scheduled before this time, and before any running writer began. Gives their paths. */
    public static List<String> scheduled(Upkeep upkeep, long beforeMicros, boolean dryRun) {
        Lake lake = upkeep.lake();
        List<Scheduled> old = lake.catalog().read(sql -> scheduledFiles(sql, lake.header())).stream()
                .filter(file -> file.micros() <= beforeMicros)
                .toList();
        if (old.isEmpty()) {
            return List.of();
        }
        long firstWriter = RunningWriter.all(lake, upkeep.settings()).stream()
                .mapToLong(RunningWriter::sinceMicros)
                .min()
                .orElse(Long.MAX_VALUE);
        List<Scheduled> due =
                old.stream().filter(file -> file.micros() < firstWriter).toList();
        // A file may have been registered again.
        Set<String> listed = lake.catalog().read(sql -> listedPaths(sql, lake.header()));
        List<String> paths = due.stream()
                .map(Scheduled::path)
                .filter(path -> isWithin(path, lake.header().dataPath()) && !listed.contains(path))
                .distinct()
                .toList();
        if (!dryRun) {
            lake.store().delete(paths);
            lake.catalog()
                    .write(sql -> Sql.inLists(due.stream().map(Scheduled::id).toList()).stream()
                            .map(ids -> sql.update(
                                    "DELETE FROM ducklake_files_scheduled_for_deletion WHERE data_file_id IN " + ids))
                            .toList());
        }
        return paths;
    }

    private static boolean isWithin(String path, String folder) {
        return path.startsWith(folder) && !path.contains("/../");
    }

    private static List<Scheduled> scheduledFiles(Sql sql, LakeHeader header) {
        return sql.list(
                "SELECT * FROM ducklake_files_scheduled_for_deletion",
                row -> new Scheduled(
                        row.number("data_file_id"),
                        Locations.canonical(row.path(header.dataPath())),
                        row.time("schedule_start")));
    }

    private static Set<String> listedPaths(Sql sql, LakeHeader header) {
        Map<Long, String> folders = new Removal(sql, header).tableFolders();
        Set<String> paths = new HashSet<>();
        for (String kind : List.of("data_file", "delete_file")) {
            sql.forEach(
                    "SELECT table_id, path, path_is_relative FROM ducklake_" + kind,
                    row -> paths.add(Locations.canonical(
                            row.path(folders.getOrDefault(row.number("table_id"), header.dataPath())))));
        }
        return paths;
    }

    /**
     * Deletes the files from before this time that no commit has listed. The order matters: a writer that has a file in the
     * listing either still shows itself afterwards, or has committed by the time that the catalog is read, or never will.
     */
    public static List<String> orphans(Upkeep upkeep, long beforeMicros, boolean dryRun) {
        Lake lake = upkeep.lake();
        LakeHeader header = lake.header();
        Instant before = Instant.EPOCH.plus(beforeMicros, ChronoUnit.MICROS);
        Set<String> old = new LinkedHashSet<>();
        lake.store().forEachFile(header.dataPath(), (file, modified) -> {
            if (file.path().endsWith(".parquet") && !modified.isAfter(before)) {
                old.add(file.path());
            }
        });
        Set<Integer> writers = RunningWriter.all(lake, upkeep.settings()).stream()
                .map(RunningWriter::id)
                .collect(Collectors.toSet());
        Collection<String> tableFolders = lake.catalog().write(sql -> {
            old.removeAll(listedPaths(sql, header));
            scheduledFiles(sql, header).forEach(file -> old.remove(file.path()));
            return new Removal(sql, header).tableFolders().values();
        });
        // Other lakes and datasets may share the folder. Their files are told by their tags, or by where they lie.
        List<String> paths = old.stream()
                .filter(path -> FileTag.of(path)
                        .map(tag -> tag.isOf(header) && !writers.contains(tag.writer()))
                        .orElseGet(() -> tableFolders.stream()
                                .anyMatch(folder -> path.startsWith(folder) && !folder.equals(header.dataPath()))))
                .toList();
        if (!dryRun) {
            lake.store().delete(paths);
        }
        return paths;
    }
}
