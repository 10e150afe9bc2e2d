package dev.sluice.spi;

import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An {@code ATTACH}, with options as in {@link CopyCall}. The name is null when the statement gives none. */
public record AttachCall(String path, @Nullable String name, Map<String, List<Value>> options) {
    /** The path may hold a password. */
    @Override
    public String toString() {
        return "ATTACH " + name;
    }
}
