package dev.sluice.ducklake;

import dev.sluice.dataset.Datasets;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an ATTACH has settled.
 *
 * @param place names the catalog
 * @param isJob whether all statements are one transaction
 * @param previews in a dry run, gets what would be written; null otherwise
 */
record Attachment(
        String name,
        String place,
        Lake lake,
        AttachOptions options,
        PublishSettings settings,
        Datasets datasets,
        boolean isJob,
        @Nullable Consumer<Published> previews) {
    boolean isDryRun() {
        return previews != null;
    }

    void preview(Published output) {
        if (previews != null) {
            previews.accept(output);
        }
    }

    /** As the catalog has them now, beneath those of the ATTACH. */
    LakeOptions readOptions() {
        return lake.catalog().read(LakeHeader::readOptions).with(options.overrides());
    }
}
