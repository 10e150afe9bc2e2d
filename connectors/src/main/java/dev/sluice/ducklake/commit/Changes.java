package dev.sluice.ducklake.commit;

import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.LakeOptions;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a transaction has done so far. It never changes.
 *
 * @param redefined the ids of all that was created, altered or dropped
 * @param rows by table id
 */
public record Changes(
        Definitions definitions,
        Set<Long> redefined,
        Map<Long, RowChanges> rows,
        List<LakeOptions.Option> options,
        CommitNote note) {
    public static Changes none(Definitions definitions, String run) {
        return new Changes(definitions, Set.of(), Map.of(), List.of(), new CommitNote(null, null, null, run));
    }

    public boolean isEmpty() {
        return redefined.isEmpty()
                && options.isEmpty()
                && rows.values().stream().allMatch(own -> own.rowsAdded() + own.rowsRemoved() == 0);
    }

    public RowChanges rowsOf(long tableId) {
        return rows.getOrDefault(tableId, RowChanges.NONE);
    }

    /** Null drops what has the id. */
    public Changes defining(long id, @Nullable Definition definition) {
        Set<Long> ids = new LinkedHashSet<>(redefined);
        ids.add(id);
        Map<Long, RowChanges> newRows = new LinkedHashMap<>(rows);
        newRows.computeIfPresent(
                id,
                (_, own) ->
                        definition instanceof TableDefinition table ? own.altered(definitions.table(id), table) : null);
        return new Changes(definitions.with(id, definition), ids, newRows, options, note);
    }

    public Changes withRows(long tableId, RowChanges changed) {
        Map<Long, RowChanges> newRows = new LinkedHashMap<>(rows);
        newRows.put(tableId, changed);
        return new Changes(definitions, redefined, newRows, options, note);
    }

    public Changes withOption(LakeOptions.Option option) {
        return new Changes(
                definitions,
                redefined,
                rows,
                Stream.concat(options.stream(), Stream.of(option)).toList(),
                note);
    }

    public Changes withNote(CommitNote newNote) {
        return new Changes(definitions, redefined, rows, options, newNote);
    }
}
