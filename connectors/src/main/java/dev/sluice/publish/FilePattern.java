package dev.sluice.publish;

import dev.sluice.dataset.Locations;
import dev.sluice.error.SluiceException;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A {@code FILENAME_PATTERN}. Published names carry the attempt as well, so that none is ever used twice. */
final class FilePattern {
    private static final String INDEX = "{i}";
    private static final String UUID = "{uuid}";

    private final String pattern;
    private final String extension;
    private final Pattern ownNames;

    FilePattern(@Nullable String written, WriteMode mode, String extension) {
        String chosen = written != null ? written : mode == WriteMode.APPEND ? UUID : "data_" + INDEX;
        pattern = chosen.contains(INDEX) || chosen.contains(UUID) ? chosen : chosen + INDEX;
        this.extension = extension;
        String literal = pattern.replace(INDEX, "0").replace(UUID, "0");
        if (literal.contains("/") || literal.contains("{") || Locations.isHidden(literal, false)) {
            throw SluiceException.usage("FILENAME_PATTERN '" + written + "' is not supported. A pattern is a file name"
                    + " that may hold {i} and {uuid}, and does not start with _ or a dot, which readers skip");
        }
        String numbered =
                Arrays.stream(pattern.split("\\{i}", -1)).map(Pattern::quote).collect(Collectors.joining("\\d+"));
        ownNames = Pattern.compile(numbered + "(-[0-9a-f]{17,})?" + Pattern.quote(extension));
    }

    /** {@code copyId} is the attempt's sixteen hex digits followed by the COPY's number. */
    String name(int index, String copyId) {
        return pattern.replace(INDEX, Integer.toString(index)).replace(UUID, Ids.uuid()) + "-" + copyId + extension;
    }

    /** Whether an earlier run of Sluice or DuckDB with this pattern could have made the name. Never for a UUID. */
    boolean matches(String name) {
        return ownNames.matcher(name).matches();
    }
}
