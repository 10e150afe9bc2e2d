package dev.sluice.cli;

import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Recovery;
import dev.sluice.store.Stores;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "recover",
        description = "Finishes a promotion that a killed run left open, and removes dead runs' staged files.")
final class RecoverCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DESTINATION", description = "The folder or file that a COPY wrote to.")
    private String destination = "";

    @Override
    public Integer call() {
        try (Stores stores = new Stores()) {
            Recovery done = Recovery.run(stores, destination, PublishSettings.DEFAULT);
            System.out.println(destination + ": "
                    + (done.hadOpenRecord() ? "closed an open promotion" : "no promotion was open") + "; deleted "
                    + done.filesSwept() + " files of dead runs");
        }
        return 0;
    }
}
