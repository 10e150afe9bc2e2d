package dev.sluice.ducklake.write;

import dev.sluice.dataset.Locations;
import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.ducklake.model.Uuids;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lake and the transaction that a file was written for. They are in its UUID, so that cleaning up can tell whose it is. */
public record FileTag(int lake, int writer) {
    private static final long MARK = 0x2B5;
    private static final int LAKE_BITS = 20;
    private static final int LAKE_MASK = (1 << LAKE_BITS) - 1;
    private static final Pattern NAME =
            Pattern.compile("ducklake-(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})(?:-delete)?\\.parquet");

    public FileTag {
        lake &= LAKE_MASK;
    }

    String newName(boolean ofDeletes) {
        return "ducklake-" + Uuids.endingIn((MARK << LAKE_BITS | lake) << Integer.SIZE | Integer.toUnsignedLong(writer))
                + (ofDeletes ? "-delete" : "") + ".parquet";
    }

    /** Empty for nearly all files of other programs. */
    public static Optional<FileTag> of(String path) {
        Matcher name = NAME.matcher(Locations.name(path));
        long bits = name.matches() ? UUID.fromString(name.group(1)).getLeastSignificantBits() : 0;
        return (bits << 2 >>> (2 + Integer.SIZE + LAKE_BITS)) == MARK
                ? Optional.of(new FileTag((int) (bits >>> Integer.SIZE), (int) bits))
                : Optional.empty();
    }

    public boolean isOf(LakeHeader header) {
        return lake == (header.identity() & LAKE_MASK);
    }
}
