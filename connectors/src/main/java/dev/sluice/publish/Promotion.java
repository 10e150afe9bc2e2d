package dev.sluice.publish;

import dev.sluice.dataset.ReadLog;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.StoredFile;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What a commit does to one dataset or single file. Making one applies every refusal, and publishes nothing. */
interface Promotion {
    /** Publishes, and tells what each COPY did. The staged files that it deletes are added to the set. */
    List<Published> run(Set<String> deleted);

    /** Refuses to replace files that differ from those which the job read. */
    static void checkUnchanged(ReadLog reads, Predicate<String> replaced, List<StoredFile> current) {
        reads.firstChange(replaced, current).ifPresent(path -> {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN,
                    path + " was written or deleted after this job read the data that it replaces; run the job again");
        });
    }
}
