package dev.sluice.connector;

import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import dev.sluice.output.OutputLayout;
import dev.sluice.publish.DataFormat;
import dev.sluice.publish.Destination;
import dev.sluice.publish.WriteMode;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyOptions;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** A COPY's options, checked, and split between its format and its publishing. */
public record CopyRequest(FileFormat.Writer writer, OutputLayout layout, Destination destination, boolean allowEmpty) {
    private static final String FORMAT = "format";
    private static final String FILENAME_PATTERN = "filename_pattern";
    private static final String ALLOW_EMPTY = "allow_empty";
    private static final List<WriteMode> NAMED_MODES = List.of(
            WriteMode.OVERWRITE_PARTITIONS,
            WriteMode.REPLACE_WHERE,
            WriteMode.OVERWRITE_OR_IGNORE,
            WriteMode.OVERWRITE,
            WriteMode.APPEND);

    public boolean writesParquetFolder() {
        return destination.isFolder() && writer.files().equals(DataFormat.PARQUET);
    }

    public static CopyRequest of(CopyCall call) {
        if (call.destination().matches("/dev/(stdout|stderr|null|tty|fd/\\d+)")) {
            throw SluiceException.usage(
                    "A COPY to " + call.destination()
                            + " is not supported, since output is staged and then moved into place. To print rows, use sluice sql --format csv");
        }
        CopyOptions options = new CopyOptions(call);
        // As in DuckDB, a destination whose name tells no format gets CSV.
        FileFormat format = options.text(FORMAT)
                .map(FileFormat::named)
                .or(() -> FileFormat.ofPath(call.destination()))
                .orElse(FileFormat.CSV);
        checkNames(call.options().keySet(), format);
        OutputLayout layout = new OutputLayout(call);
        FileFormat.Writer writer = format.writer(call, layout);
        boolean becomesFolder = layout.asksForSeveralFiles()
                && layout.partitionColumns().isEmpty()
                && !call.destination().matches("|.*/");
        Destination destination = new Destination(
                call.destination() + (becomesFolder ? "/" : ""),
                layout.partitionColumns().stream().map(call.columns()::get).toList(),
                mode(options, call),
                call.replaceWhere(),
                options.text(FILENAME_PATTERN).orElse(null),
                writer.files());
        return new CopyRequest(writer, layout, destination, options.flag(ALLOW_EMPTY));
    }

    private static void checkNames(Set<String> given, FileFormat format) {
        Set<String> known = new TreeSet<>(format.copyOptions());
        known.addAll(OutputLayout.NAMES);
        known.addAll(List.of(FORMAT, FILENAME_PATTERN, ALLOW_EMPTY));
        NAMED_MODES.forEach(mode -> known.add(optionOf(mode)));
        for (String name : given) {
            if (!known.contains(name)) {
                List<String> options = known.stream()
                        .map(option -> option.toUpperCase(Locale.ROOT))
                        .toList();
                String suggestion = Suggestions.forName(name, options);
                throw SluiceException.usage("The COPY option " + name.toUpperCase(Locale.ROOT)
                        + " is not supported for FORMAT " + format.name().toLowerCase(Locale.ROOT)
                        + (suggestion.isEmpty() ? ". The options are " + String.join(", ", options) : suggestion));
            }
        }
    }

    private static WriteMode mode(CopyOptions options, CopyCall call) {
        List<WriteMode> modes = NAMED_MODES.stream()
                .filter(mode ->
                        mode == WriteMode.REPLACE_WHERE ? call.replaceWhere() != null : options.flag(optionOf(mode)))
                .toList();
        if (modes.size() > 1) {
            throw SluiceException.usage(modes.get(0) + " conflicts with " + modes.get(1) + ". Give only one");
        }
        return modes.isEmpty() ? WriteMode.CREATE : modes.getFirst();
    }

    private static String optionOf(WriteMode mode) {
        return mode.name().toLowerCase(Locale.ROOT);
    }
}
