package dev.sluice.dataset;

import dev.sluice.store.Store;
import java.util.Optional;

/** The folder above a dataset's {@code key=value} folders, which is the unit of publishing. */
public record DatasetRoot(String folder) {
    private static final String CONTROL = "_sluice/";

    /** The root that this canonical folder belongs to. */
    public static DatasetRoot of(String folder) {
        String root = folder;
        while (!Locations.isTop(root) && HiveSegment.parse(Locations.name(root)).isPresent()) {
            root = Locations.parent(root);
        }
        return new DatasetRoot(root);
    }

    /** Where the control and staged files of a root or single file go: beside it, since other readers skip no folder. */
    public static String controlFolder(String path) {
        return Locations.isTop(path) ? path + CONTROL : Locations.parent(path) + CONTROL + Locations.name(path) + "/";
    }

    public String controlFolder() {
        return controlFolder(folder);
    }

    public String headPath() {
        return controlFolder() + "head.json";
    }

    public Optional<StoredHead> readHead(Store store) {
        return store.get(headPath())
                .map(content -> new StoredHead(HeadJson.read(content.bytes(), this), content.etag()));
    }

    /** A head with the version that a swap must name. */
    public record StoredHead(Head head, String etag) {}
}
