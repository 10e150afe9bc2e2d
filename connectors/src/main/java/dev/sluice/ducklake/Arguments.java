package dev.sluice.ducklake;

import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.TableCall;
import dev.sluice.spi.TableOptions;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Optional;

/** The arguments of one of a lake's functions. {@code schema} is where a table is looked for if the call names none. */
record Arguments(TableCall call, String schema) {
    /** Refuses all but so many arguments without names, and these with names. */
    TableOptions allow(int fewest, int most, String usage, String... names) {
        if (count() < fewest
                || count() > most
                || call.arguments().stream().limit(fewest).anyMatch(Value::isNull)) {
            throw SluiceException.usage(call.function() + " is called as lake." + call.function() + "(" + usage + ")");
        }
        TableOptions options = new TableOptions(call);
        options.allowOnly(List.of(names));
        return options;
    }

    int count() {
        return call.arguments().size();
    }

    Value get(int place) {
        return call.arguments().get(place);
    }

    String text(int place) {
        return Casts.text(get(place));
    }

    /** A name as {@code 't'} or {@code 's.t'}, unless a table has the dot in its own name. */
    Definition.TableDefinition table(Definitions definitions, String name, Optional<String> givenSchema) {
        ObjectName whole = new ObjectName(givenSchema.orElse(schema), name);
        int dot = name.indexOf('.');
        boolean isQualified = dot > 0
                && givenSchema.isEmpty()
                && definitions.find(Definition.TableDefinition.class, whole).isEmpty();
        return definitions.table(isQualified ? new ObjectName(name.substring(0, dot), name.substring(dot + 1)) : whole);
    }

    /** A snapshot's number or time, as for {@link Database#table}. A parameter is text, whichever it stands for. */
    static Value versionOrTime(Value value) {
        boolean isNumber = value.type().isNumeric()
                || (value.type().id() == TypeId.VARCHAR && value.text().matches("\\d{1,18}"));
        return Casts.cast(value, isNumber ? Type.BIGINT : Type.TIMESTAMPTZ);
    }
}
