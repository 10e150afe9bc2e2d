package dev.sluice.publish;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.util.List;
import java.util.Set;

/** What a commit does to one root. Making one applies every refusal, and publishes nothing. */
interface Promotion {
    /** Publishes, and tells what each COPY did. The staged files and markers that it deletes are added to the set. */
    List<Published> run(Set<String> deleted);

    static SluiceException changed(String path) {
        return new SluiceException(
                ErrorKind.TRY_AGAIN,
                path + " was written or deleted after this job read the data that it replaces; run the job again");
    }
}
