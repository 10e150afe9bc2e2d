package dev.sluice.publish;

import dev.sluice.store.Store;
import dev.sluice.store.Stores;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalPublishTest extends PublishContract {
    @TempDir
    Path folder;

    @Override
    Store newStore() {
        return new Stores();
    }

    @Override
    String newLake() {
        return folder + "/";
    }
}
