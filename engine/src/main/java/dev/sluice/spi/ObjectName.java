package dev.sluice.spi;

/** A table or view within a {@link Database}. */
public record ObjectName(String schema, String name) {
    @Override
    public String toString() {
        return schema + "." + name;
    }
}
