package dev.sluice.ducklake.write;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.SignOfLife;
import java.util.HexFormat;
import java.util.List;

/** A transaction that may yet commit, as its marker's name tells: the snapshot that it reads, and when it began. */
public record RunningWriter(int id, long snapshot, long sinceMicros) {
    String markerName() {
        return HexFormat.of().toHexDigits(id) + "-" + snapshot + "-" + sinceMicros;
    }

    /** Those whose markers have fallen silent can no longer commit once this returns. */
    public static List<RunningWriter> all(Lake lake, PublishSettings settings) {
        return SignOfLife.alive(lake.store(), lake.header().dataPath(), settings).stream()
                .filter(name -> name.matches("\\p{XDigit}{8}-\\d{1,18}-\\d{1,18}"))
                .map(name -> name.split("-", -1))
                .map(parts -> new RunningWriter(
                        HexFormat.fromHexDigits(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2])))
                .toList();
    }
}
