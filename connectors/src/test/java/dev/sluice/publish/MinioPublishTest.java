package dev.sluice.publish;

import dev.sluice.store.Store;
import dev.sluice.store.Stores;
import dev.sluice.testkit.s3.MinioServer;

class MinioPublishTest extends PublishContract {
    @Override
    Store newStore() {
        return new Stores(MinioServer.shared().environment());
    }

    @Override
    String newLake() {
        return "s3://" + MinioServer.shared().newBucket() + "/";
    }
}
