package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import java.util.Collection;

/** The error for a name that means nothing here. */
final class Unknown {
    private Unknown() {}

    /** Such as: There is no column "x" in t. Did you mean "y"? */
    static SluiceException name(String kind, String name, String place, Collection<String> known) {
        return SluiceException.usage(
                "There is no " + kind + " \"" + name + "\"" + place + Suggestions.forName(name, known));
    }
}
