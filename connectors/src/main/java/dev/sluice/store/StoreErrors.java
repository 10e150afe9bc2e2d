package dev.sluice.store;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;

/** The errors that every store words alike. */
final class StoreErrors {
    private StoreErrors() {}

    static SluiceException changed(String path) {
        return new SluiceException(
                ErrorKind.TRY_AGAIN, path + " was replaced or removed while the job was using it. Run the job again");
    }

    static SluiceException changed(StoredFile file) {
        return file.isImmutable()
                ? SluiceException.data(file.path() + " is missing, or does not have the " + file.size()
                        + " bytes that its catalog lists. If upkeep removed it meanwhile, run the job again and raise delete_older_than."
                        + " Otherwise check DATA_PATH, or restore it from a backup")
                : changed(file.path());
    }

    static SluiceException stopped(String path) {
        return new SluiceException(ErrorKind.STOPPED, "The job was stopped while it was waiting for " + path);
    }

    /** Keeps the thread interrupted, so that its later calls stop too. */
    static SluiceException interrupted(String path) {
        Thread.currentThread().interrupt();
        return stopped(path);
    }

    static SluiceException isFolder(String path) {
        return SluiceException.usage("Cannot write " + path + ": it is a folder. Give the path of a file");
    }

    static SluiceException differentStores(StoredFile from, String to) {
        return SluiceException.usage("Cannot copy " + from.path() + " to " + to + ": they are in different stores. If a"
                + " secret's SCOPE covers only one of them, widen it");
    }

    static void checkRange(StoredFile file, long position, int length) {
        if (position < 0 || position > file.size() - length) {
            throw SluiceException.data(file.path() + " has " + file.size() + " bytes, but " + length
                    + " are needed from byte " + position + ". The file is cut short or corrupt; write it again");
        }
    }
}
