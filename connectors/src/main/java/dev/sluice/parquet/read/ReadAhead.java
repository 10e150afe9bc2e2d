package dev.sluice.parquet.read;

import dev.sluice.error.SluiceException;
import java.util.List;

/** Walks ahead of the workers: footers first, then each file's segments as far as the window allows. */
record ReadAhead(List<PlannedFile> files, int footersAhead, Fetcher fetcher) implements Fetcher.Task {
    @Override
    public void run() throws InterruptedException {
        int footersStarted = 0;
        for (int i = 0; i < files.size(); i++) {
            while (footersStarted < Math.min(files.size(), i + 1 + footersAhead)) {
                files.get(footersStarted++).pendingPlan().ifPresent(fetcher::inBackground);
            }
            List<Segment> segments;
            try {
                segments = files.get(i)
                        .pendingPlan()
                        .map(plan -> plan.get().segments())
                        .orElse(List.of());
            } catch (SluiceException e) {
                // The worker that reaches this file reports it.
                return;
            }
            for (Segment segment : segments) {
                fetcher.awaitRoom(segment.length());
                segment.start();
            }
        }
    }
}
