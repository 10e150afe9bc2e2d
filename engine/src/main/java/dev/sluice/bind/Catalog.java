package dev.sluice.bind;

import dev.sluice.spi.Connector;
import dev.sluice.spi.Resources;
import dev.sluice.type.Value;

/** What a statement is bound against, beside its parameters. */
public record Catalog(
        Connector connector,
        Resources resources,
        Databases databases,
        DatabaseCalls calls,
        Views views,
        Macros macros,
        NamedTypes types,
        Variables variables,
        SessionFunctions session,
        Lookups lookups,
        Dialect dialect,
        Value now) {}
