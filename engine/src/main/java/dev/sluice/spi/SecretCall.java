package dev.sluice.spi;

import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;

/** A {@code CREATE SECRET}, with options as in {@link CopyCall}. The name is empty when the statement gives none. */
public record SecretCall(String name, boolean orReplace, boolean ifNotExists, Map<String, List<Value>> options) {
    @Override
    public String toString() {
        return "secret " + name;
    }
}
