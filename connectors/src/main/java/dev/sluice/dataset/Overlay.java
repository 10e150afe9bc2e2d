package dev.sluice.dataset;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a job's finished COPYs will do to the store, in statement order. Immutable. */
public final class Overlay {
    public static final Overlay NONE = new Overlay(List.of(), List.of());

    private final List<Predicate<String>> replacements;
    private final List<StagedFile> adds;

    private Overlay(List<Predicate<String>> replacements, List<StagedFile> adds) {
        this.replacements = replacements;
        this.adds = adds;
    }

    /** The overlay after one more COPY, which replaces earlier COPYs' files like any others. */
    public Overlay then(Predicate<String> replaces, List<StagedFile> newFiles) {
        return new Overlay(
                Stream.concat(replacements.stream(), Stream.of(replaces)).toList(),
                Stream.concat(adds.stream().filter(add -> !replaces.test(add.path())), newFiles.stream())
                        .toList());
    }

    /** Whether a file that is in the store now will be gone. */
    public boolean replaces(String path) {
        for (Predicate<String> replacement : replacements) {
            if (replacement.test(path)) {
                return true;
            }
        }
        return false;
    }

    public List<StagedFile> adds() {
        return adds;
    }
}
