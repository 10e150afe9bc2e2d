package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.function.Casts;
import dev.sluice.function.NestedTypes;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.Alteration;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.StoredTable;
import dev.sluice.sql.Alter;
import dev.sluice.sql.Embedded;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Fragment;
import dev.sluice.sql.Relation;
import dev.sluice.sql.StoredText;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what ALTER TABLE asks against the table, and spells its names as the table does. */
public final class AlterBinder {
    private final TableBinder tables;
    private final Place place;
    private final StoredTable table;
    private final TableColumns columns;
    private final Context context;
    private final SqlPosition at;

    /** A table's new columns, and its rows with those. */
    public record Remake(List<ColumnSpec> columns, Plan rows) {}

    AlterBinder(TableBinder tables, Relation.Named name, Place place, StoredTable table, Context context) {
        this.tables = tables;
        this.place = place;
        this.table = table;
        this.context = context;
        columns = new TableColumns(name.name(), table.declared(), context);
        at = name.position();
    }

    /** Null if IF EXISTS or IF NOT EXISTS leaves nothing to do. */
    public @Nullable Alteration bind(Alter.Action action) {
        return switch (action) {
            case Alter.Rename it -> new Alteration.RenameTable(it.name());
            case Alter.AddColumn it -> add(it);
            case Alter.DropColumn it -> drop(it);
            case Alter.RenameColumn it -> rename(it);
            case Alter.SetType it -> {
                if (it.using() != null && !place.isInMemory()) {
                    throw SluiceException.usage("USING is not supported for a table of "
                            + place.database().name() + ", whose files stay as they are. Add a column and UPDATE it");
                }
                yield new Alteration.SetType(column(it.column()).name(), tables.type(it.type(), at));
            }
            case Alter.SetNotNull it ->
                new Alteration.SetNotNull(column(it.column()).name(), it.notNull());
            case Alter.SetDefault it -> {
                ColumnSpec old = column(it.column());
                ColumnSpec changed = tables.column(old.name(), old.type(), old.notNull(), it.value(), place);
                yield new Alteration.SetDefault(old.name(), changed.defaultValue(), changed.defaultSql());
            }
            case Alter.SetPartitioning it ->
                new Alteration.SetPartitioning(
                        it.keys().stream().map(this::partitionKey).toList());
            case Alter.SetSortOrder it ->
                new Alteration.SetSortOrder(
                        it.keys().stream().map(this::sortTerm).toList());
            case Alter.SetOptions it -> options(it);
        };
    }

    private Alteration options(Alter.SetOptions set) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Alter.Option option : set.options()) {
            Value value = Evaluators.constant(ExpressionBinder.forConstants(context, "the option " + option.name())
                    .bind(option.value())
                    .expr());
            if (value.isNull() || texts.put(option.name(), Casts.text(value)) != null) {
                throw SluiceException.usage("The option " + option.name() + " takes one value, and not NULL")
                        .at(option.value().position());
            }
        }
        return new Alteration.SetOptions(texts);
    }

    private ColumnSpec column(String name) {
        return columns.get(columns.placeOf(name));
    }

    private FieldPath struct(List<String> path) {
        return FieldPath.toStruct(columns, path);
    }

    private @Nullable Alteration add(Alter.AddColumn add) {
        FieldPath owner = struct(add.path());
        if (owner.find(add.column().name()) != null) {
            if (add.ifNotExists()) {
                return null;
            }
            throw owner.taken(add.column().name());
        }
        if (add.column().notNull() && !add.path().isEmpty()) {
            throw SluiceException.unsupported("NOT NULL for a struct's field");
        }
        return new Alteration.AddColumn(
                owner.names(), tables.declare(List.of(add.column()), place).getFirst());
    }

    private @Nullable Alteration drop(Alter.DropColumn drop) {
        FieldPath owner = struct(ownerOf(drop.path()));
        if (drop.ifExists() && owner.find(drop.path().getLast()) == null) {
            return null;
        }
        List<String> path = owner.to(drop.path().getLast());
        if (owner.type().fields().size() == 1) {
            throw SluiceException.usage(
                    "\"" + path.getLast() + "\" is all that is left of " + owner.label() + ". Drop that instead");
        }
        return new Alteration.DropColumn(path);
    }

    private Alteration rename(Alter.RenameColumn rename) {
        FieldPath owner = struct(ownerOf(rename.path()));
        List<String> path = owner.to(rename.path().getLast());
        if (owner.find(rename.name()) != null && !rename.name().equalsIgnoreCase(path.getLast())) {
            throw owner.taken(rename.name());
        }
        return new Alteration.RenameColumn(path, rename.name());
    }

    private static List<String> ownerOf(List<String> path) {
        return path.subList(0, path.size() - 1);
    }

    private Alteration.PartitionKey partitionKey(Expression key) {
        List<Expression> arguments = key instanceof Expression.Call ? key.children() : List.of(key);
        String transform = key instanceof Expression.Call call ? call.name() : "identity";
        if (arguments.size() == 2) {
            Value number =
                    Evaluators.constant(ExpressionBinder.forConstants(context, "the first argument of " + transform)
                            .bindAs(arguments.getFirst(), Type.INTEGER));
            transform += "(" + Casts.text(number) + ")";
        }
        if (arguments.isEmpty()
                || arguments.size() > 2
                || !(arguments.getLast() instanceof Expression.Column name)
                || name.table() != null) {
            throw SluiceException.usage(
                            "A key of PARTITIONED BY is a column or a function of one, such as month(ts) or bucket(8, id)")
                    .at(key.position());
        }
        return new Alteration.PartitionKey(transform, column(name.name()).name());
    }

    private SortTerm sortTerm(Alter.SortKey key) {
        StoredText.refuseParameters(key.text(), "A key of SORTED BY");
        context.catalog()
                .macros()
                .refuser("A key of SORTED BY")
                .expression(key.order().expression());
        tables.sortKey(key.order().expression(), columns.symbols());
        Dialect dialect = context.catalog().dialect();
        return new SortTerm(key.text(), dialect.isDescending(key.order()), dialect.hasNullsFirst(key.order()));
    }

    /** Whether a key of the table's sort order needs what the path names. */
    public boolean reads(SortTerm term, List<String> path) {
        List<Symbol> symbols = columns.symbols();
        return tables.sortKey(Embedded.expression(term.sql(), at), symbols)
                .symbols()
                .contains(symbols.get(columns.placeOf(path.getFirst())));
    }

    /** A row of the table that has NULL in the column or, without a column, any row. */
    public Plan firstNullIn(@Nullable String column) {
        Plan scan = Source.of(table).plan();
        List<Expr> conditions =
                column == null ? List.of() : List.of(Exprs.isNull(scan.outputs().get(columns.placeOf(column))));
        return new Plan.Limit(Plans.select(Plans.filter(scan, conditions), List.of()), 1, 0);
    }

    /** How to make a table in memory anew, or null if the alteration needs no new values. */
    public @Nullable Remake remake(Alter.Action action, Alteration alteration) {
        Source old = Source.of(table).as(place.name().name(), List.of());
        List<ColumnSpec> specs = new ArrayList<>(table.declared());
        List<Expr> values = new ArrayList<>(old.plan().outputs().subList(0, specs.size()));
        RowClause clause = new RowClause(context, RowChangeBinder.scopeOf(old), "ALTER TABLE");
        ExpressionBinder binder = new ExpressionBinder(context, clause);
        if (alteration instanceof Alteration.AddColumn add && add.path().isEmpty()) {
            specs.add(add.column());
            values.add(new TableColumns(columns.table(), specs, context).defaultOf(values.size(), at));
        } else {
            String name;
            Expr value;
            if (alteration instanceof Alteration.SetType it) {
                name = it.column();
                Expression using = ((Alter.SetType) action).using();
                value = binder.bindAs(using != null ? using : new Expression.Column(List.of(name), at), it.type());
            } else {
                FieldPath owner = struct(structChangedBy(alteration));
                if (owner.names().isEmpty()) {
                    return null;
                }
                name = owner.names().getFirst();
                value = withFieldChanged(action, owner, values.get(columns.placeOf(name)), binder);
            }
            ColumnSpec was = column(name);
            specs.set(
                    columns.placeOf(name),
                    new ColumnSpec(name, value.type(), was.notNull(), was.defaultValue(), was.defaultSql()));
            values.set(columns.placeOf(name), value);
        }
        List<Symbol> outputs = new TableColumns(columns.table(), specs, context).symbols();
        return new Remake(specs, new Plan.Project(clause.subqueries().joinTo(old.plan(), values), outputs, values));
    }

    private static List<String> structChangedBy(Alteration alteration) {
        return switch (alteration) {
            case Alteration.AddColumn it -> it.path();
            case Alteration.DropColumn it -> ownerOf(it.path());
            case Alteration.RenameColumn it -> ownerOf(it.path());
            default -> List.of();
        };
    }

    /** Structs are cast by name, and to and from tuples by position. */
    private Expr withFieldChanged(Alter.Action action, FieldPath owner, Expr column, ExpressionBinder binder) {
        List<Field> fields = new ArrayList<>(owner.type().fields());
        Expr value = column;
        if (action instanceof Alter.AddColumn add) {
            fields.add(new Field(add.column().name(), tables.type(add.column().type(), at)));
            Fragment initial = add.column().defaultValue();
            if (initial != null) {
                Expression cast =
                        new Expression.Cast(initial.tree(), add.column().type(), false, at);
                value = binder.bind(owner.withField(add.column().name(), cast, at))
                        .expr();
            }
        } else if (action instanceof Alter.RenameColumn rename) {
            int index = NestedTypes.indexOf(fields, rename.path().getLast());
            fields.set(index, new Field(rename.name(), fields.get(index).type()));
            value = Exprs.cast(
                    value,
                    owner.columnTypeWith(
                            Type.tuple(fields.stream().map(Field::type).toList())),
                    at);
        } else {
            fields.remove(NestedTypes.indexOf(
                    fields, ((Alter.DropColumn) action).path().getLast()));
        }
        return Exprs.cast(value, owner.columnTypeWith(Type.struct(fields)), at);
    }
}
