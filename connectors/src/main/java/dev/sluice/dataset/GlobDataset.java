package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.store.PathOrder;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The files of some globs, as the job saw the store and its own output when this was opened. */
final class GlobDataset implements Dataset {
    private final Datasets job;
    private final Overlay overlay;
    private final List<Glob> globs;
    private final String extension;
    private final HiveKeys keys;
    private final DataFile sample;

    /** A file that a glob matches, at the canonical path where it is or will be. */
    private record Match(Glob glob, String path, StoredFile stored) {
        String asWritten() {
            return glob.asWritten(path);
        }

        boolean isStaged() {
            return !path.equals(stored.path());
        }
    }

    GlobDataset(Datasets job, List<Glob> globs, String extension, HiveOptions options, PartitionFilter hint) {
        this.extension = extension;
        this.job = job;
        this.globs = globs;
        overlay = job.overlay();
        keys = new HiveKeys(options);
        List<List<Match>> hinted = Parallel.map(globs, glob -> find(glob, descent(glob, hint), hint, false));
        List<Match> examples = Parallel.map(
                IntStream.range(0, globs.size()).boxed().toList(),
                i -> hinted.get(i).isEmpty()
                        ? anyMatch(globs.get(i))
                        : hinted.get(i).getFirst());
        Match model = hinted.stream().flatMap(List::stream).findFirst().orElse(examples.getFirst());
        keys.settle(model.asWritten());
        for (Match example : examples) {
            keys.partitionOf(example.asWritten());
            if (!example.isStaged()) {
                job.reads().opened(example.path);
            }
        }
        sample = dataFile(model);
        // The sample is the first file that the hint allows, so a later one changes nothing.
        boolean isFirstHinted = globs.size() == 1 && !hinted.getFirst().isEmpty();
        job.reads()
                .glanced(path -> isFirstHinted
                        ? PathOrder.compare(path, model.path) <= 0 && wouldRead(path, hint)
                        : wouldRead(path, PartitionFilter.ALL));
    }

    @Override
    public List<Field> partitionKeys() {
        return keys.fields();
    }

    @Override
    public DataFile sample() {
        return sample;
    }

    @Override
    public List<DataFile> files(PartitionFilter filter) {
        List<DataFile> files = new ArrayList<>();
        for (List<Match> matches : Parallel.map(globs, glob -> find(glob, descent(glob, filter), filter, true))) {
            for (Match match : matches) {
                files.add(dataFile(match));
                if (!match.isStaged()) {
                    job.reads().read(match.stored);
                }
            }
        }
        job.reads().scanned(path -> wouldRead(path, filter));

        return files;
    }

    @Override
    public List<DataFile> listed(PartitionFilter filter) {
        job.reads().glanced(path -> wouldRead(path, filter));
        return Parallel.map(globs, glob -> find(glob, descent(glob, filter), filter, true)).stream()
                .flatMap(List::stream)
                .map(this::dataFile)
                .toList();
    }

    private boolean wouldRead(String path, PartitionFilter filter) {
        try {
            return !overlay.replaces(path)
                    && globs.stream()
                            .anyMatch(glob -> glob.matches(path)
                                    && !keys.allowed(List.of(path), glob::asWritten, filter)
                                            .isEmpty());
        } catch (SluiceException keyOfAnotherType) {
            return true;
        }
    }

    private DataFile dataFile(Match match) {
        return new DataFile(match.asWritten(), match.stored, keys.partitionOf(match.asWritten()));
    }

    /** A file for a glob whose partitions are all excluded: from the last, which tends to have the newest columns. */
    private Match anyMatch(Glob glob) {
        FolderCache.Descent everywhere = descent(glob, PartitionFilter.ALL);
        FolderCache.Descent lastOnly = folders -> {
            List<String> chosen = everywhere.choose(folders);
            return chosen.isEmpty() ? chosen : List.of(chosen.getLast());
        };
        List<Match> matches = find(glob, lastOnly, PartitionFilter.ALL, false);
        if (matches.isEmpty()) {
            matches = find(glob, everywhere, PartitionFilter.ALL, true);
        }
        if (matches.isEmpty()) {
            throw SluiceException.data(
                    new Glob(glob.written()).isPlainFile()
                            ? "There is no file '" + glob.written() + "', nor a folder of that name with " + extension
                                    + " files"
                            : "No file matches '" + glob.written() + "'");
        }
        return matches.getLast();
    }

    private FolderCache.Descent descent(Glob glob, PartitionFilter filter) {
        return folders -> keys.allowed(folders.stream().filter(glob::mayEnter).toList(), glob::asWritten, filter);
    }

    /** What one glob matches, as the user would spell it, whatever keys the folders have. */
    static List<String> pathsOf(Datasets job, Glob glob) {
        job.reads().named(List.of(glob.written()));
        job.reads().glanced(glob::matches);
        return matches(
                        job,
                        job.overlay(),
                        glob,
                        folders -> folders.stream().filter(glob::mayEnter).toList(),
                        true)
                .stream()
                .map(Match::asWritten)
                .toList();
    }

    private static List<Match> matches(
            Datasets job, Overlay overlay, Glob glob, FolderCache.Descent descent, boolean confirmed) {
        List<Match> matches = new ArrayList<>();
        for (StoredFile file : published(job, overlay, glob, descent, confirmed)) {
            if (!overlay.replaces(file.path())) {
                matches.add(new Match(glob, file.path(), file));
            }
        }
        for (StagedFile add : overlay.adds()) {
            if (glob.matches(add.path())) {
                matches.add(new Match(glob, add.path(), add.stored()));
            }
        }
        matches.sort((a, b) -> PathOrder.compare(a.path, b.path));
        return matches;
    }

    private List<Match> find(Glob glob, FolderCache.Descent descent, PartitionFilter filter, boolean confirmed) {
        List<Match> matches = matches(job, overlay, glob, descent, confirmed);
        // The descent has not judged staged files, nor the keys above the first wildcard.
        Function<Match, String> folderOf = match -> Locations.parent(match.asWritten());
        List<String> folders = matches.stream().map(folderOf).distinct().toList();
        Set<String> allowed = new HashSet<>(keys.allowed(folders, folder -> folder, filter));
        matches.removeIf(match -> !allowed.contains(folderOf.apply(match)));
        return matches;
    }

    private static List<StoredFile> published(
            Datasets job, Overlay overlay, Glob glob, FolderCache.Descent descent, boolean confirmed) {
        if (glob.isPlainFile()) {
            return overlay.replaces(glob.base())
                    ? List.of()
                    : job.plainFile(glob.base()).stream().toList();
        }
        Snapshot snapshot = job.snapshot(glob);
        return confirmed ? snapshot.files(glob, descent) : snapshot.unconfirmedFiles(glob, descent);
    }
}
