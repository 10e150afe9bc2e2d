package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.expression.Exprs;
import dev.sluice.function.Casts;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Names;
import dev.sluice.sql.Query;
import dev.sluice.sql.Statement;
import dev.sluice.type.Field;
import dev.sluice.type.Members;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types that a session has created. A name is only another spelling of its type. */
public final class NamedTypes {
    private Map<String, Type> types = new HashMap<>();

    public void create(Statement.CreateType create, Binder binder) {
        String key = Names.key(create.name());
        if (TypeNames.isBuiltIn(key)) {
            throw SluiceException.usage("The type \"" + create.name() + "\" is built in. Choose another name");
        }
        if (create.orReplace() || !types.containsKey(key)) {
            Query members = create.members();
            types.put(key, members == null ? TypeNames.resolve(create.type(), this) : enumOf(binder.members(members)));
        } else if (!create.ifNotExists()) {
            throw SluiceException.usage(
                    "The type \"" + create.name() + "\" exists already. Use CREATE OR REPLACE TYPE");
        }
    }

    public void drop(Statement.DropType drop) {
        if (types.remove(Names.key(drop.name())) == null && !drop.ifExists()) {
            throw SluiceException.usage("There is no type \"" + drop.name() + "\". DROP TYPE IF EXISTS allows that");
        }
    }

    /** Running the result takes back all later changes. */
    public Runnable savepoint() {
        Map<String, Type> saved = new HashMap<>(types);
        return () -> types = saved;
    }

    @Nullable
    Type find(String key) {
        return types.get(key);
    }

    Set<String> names() {
        return types.keySet();
    }

    /** The distinct texts of a query's one column, in the order in which they first come. */
    static List<String> members(BoundQuery query, Lookups lookups) {
        if (query.fields().size() != 1) {
            throw SluiceException.usage("The query of an ENUM must give one column");
        }
        List<List<Value>> rows = lookups.rows(query.plan(), Members.MAX_COUNT + 1);
        if (rows.size() > Members.MAX_COUNT) {
            throw SluiceException.usage(
                    "The query of an ENUM may give " + Members.MAX_COUNT + " rows at most. Use SELECT DISTINCT");
        }
        return rows.stream()
                .map(List::getFirst)
                .filter(value -> !value.isNull())
                .map(Casts::text)
                .distinct()
                .toList();
    }

    static BoundQuery withoutEnums(BoundQuery query) {
        List<Field> fields = new ArrayList<>();
        List<Symbol> outputs = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (Symbol column : query.plan().outputs()) {
            Type type = withoutEnums(column.type());
            fields.add(new Field(query.fields().get(fields.size()).name(), type));
            outputs.add(type.equals(column.type()) ? column : new Symbol(column.name(), type));
            values.add(Exprs.cast(column, type, null));
        }
        return outputs.equals(query.plan().outputs())
                ? query
                : new BoundQuery(new Plan.Project(query.plan(), outputs, values), fields);
    }

    private static Type withoutEnums(Type type) {
        if (type.isNested()) {
            return type.withParts(type.fields().stream()
                    .map(field -> withoutEnums(field.type()))
                    .toList());
        }
        return type.id() == TypeId.ENUM ? Type.VARCHAR : type;
    }

    static Type enumOf(List<String> members) {
        if (members.size() > Members.MAX_COUNT) {
            throw SluiceException.usage("An ENUM has at most " + Members.MAX_COUNT + " members. Use VARCHAR");
        }
        Set<String> seen = new HashSet<>();
        for (String member : members) {
            if (!seen.add(member)) {
                throw SluiceException.usage("The member '" + member + "' of this ENUM is given twice");
            }
        }
        return Type.enumOf(new Members(members));
    }
}
