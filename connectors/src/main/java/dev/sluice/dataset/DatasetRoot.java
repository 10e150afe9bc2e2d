package dev.sluice.dataset;

import dev.sluice.store.Store;
import java.util.List;
import java.util.Optional;

/** The unit of publishing: the folder above a dataset's {@code key=value} folders, or a single file. */
public record DatasetRoot(String path) {
    private static final String CONTROL = "_sluice/";

    /** The root that this canonical folder or file belongs to. */
    public static DatasetRoot of(String location) {
        String root = location;
        while (root.endsWith("/")
                && !Locations.isTop(root)
                && HiveSegment.parse(Locations.name(root)).isPresent()) {
            root = Locations.parent(root);
        }
        return new DatasetRoot(root);
    }

    /** The roots that a destination as written may have, while it is not known whether it is a folder. */
    public static List<DatasetRoot> possibleFor(String written) {
        DatasetRoot asFolder = of(Locations.canonicalFolder(written));
        return Locations.namesFolder(written) ? List.of(asFolder) : List.of(asFolder, of(Locations.canonical(written)));
    }

    public boolean isFile() {
        return !path.endsWith("/");
    }

    /** What the paths in the head are relative to. */
    String folder() {
        return isFile() ? Locations.parent(path) : path;
    }

    /** Where the control and staged files go: beside the root, since other readers skip no folder. */
    public String controlFolder() {
        return Locations.isTop(path) ? path + CONTROL : Locations.parent(path) + CONTROL + Locations.name(path) + "/";
    }

    public String headPath() {
        return controlFolder() + (isFile() ? "file.json" : "head.json");
    }

    public Optional<StoredHead> readHead(Store store) {
        return store.get(headPath())
                .map(content -> new StoredHead(HeadJson.read(content.bytes(), this), content.etag()));
    }

    /** A head with the version that a swap must name. */
    public record StoredHead(Head head, String etag) {}
}
