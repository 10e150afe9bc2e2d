package dev.sluice.spi;

import java.util.List;

/** A view's query as text, in which {@link Database#OWN_NAME} may stand, and the names that it gives its first columns. */
public record StoredView(String sql, List<String> columnNames) {}
