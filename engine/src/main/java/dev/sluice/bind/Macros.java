package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.function.BuiltInMacros;
import dev.sluice.function.Functions;
import dev.sluice.spi.Database;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Macro;
import dev.sluice.sql.Names;
import dev.sluice.sql.Relation;
import dev.sluice.sql.Statement;
import dev.sluice.sql.TreeRewriter;
import dev.sluice.table.MemoryDatabase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The macros of a session, which come before all that is built in. Scalar and table macros have names of their own. */
public final class Macros {
    private Map<String, Macro> scalars = new HashMap<>();
    private Map<String, Macro> tables = new HashMap<>();

    public void create(Statement.CreateMacro create, NamedTypes types, Databases databases) {
        Macro macro = create.macro();
        int dot = macro.name().indexOf('.');
        Database owner = dot < 0 ? null : databases.find(macro.name().substring(0, dot));
        if (owner != null && !(owner instanceof MemoryDatabase)) {
            throw SluiceException.usage("Storing a macro in " + owner.name()
                    + " is not supported. Leave that name out, and the macro lasts for the job");
        }
        macro.overloads().forEach(overload -> check(overload, macro, types));
        Map<String, Macro> kind = macro.table() ? tables : scalars;
        if (create.orReplace() || !kind.containsKey(macro.name())) {
            kind.put(macro.name(), macro);
        } else if (!create.ifNotExists()) {
            throw SluiceException.usage(
                    "The macro \"" + macro.name() + "\" exists already. Use CREATE OR REPLACE MACRO");
        }
    }

    public void drop(Statement.DropMacro drop) {
        boolean dropped = (!drop.table() && scalars.remove(drop.name()) != null) || tables.remove(drop.name()) != null;
        if (!dropped && !drop.ifExists()) {
            throw SluiceException.usage("There is no macro \"" + drop.name() + "\". DROP MACRO IF EXISTS allows that");
        }
    }

    /** A walk over SQL that is to be stored, which refuses a call of one of them: no other session could run it. */
    public TreeRewriter refuser(String what) {
        return new TreeRewriter() {
            @Override
            public Relation relation(Relation relation) {
                if (relation instanceof Relation.Function function) {
                    refuse(tables.get(function.name()), relation.position());
                }
                return super.relation(relation);
            }

            @Override
            public Expression expression(Expression expression) {
                if (expression instanceof Expression.Call call) {
                    refuse(scalars.get(inSchema(call).name()), call.position());
                }
                return super.expression(expression);
            }

            private void refuse(@Nullable Macro macro, SqlPosition at) {
                if (macro != null) {
                    throw SluiceException.usage(what + " outlives this job, so it cannot use the macro " + macro.name()
                                    + ", which does not. Write the macro out")
                            .at(at);
                }
            }
        };
    }

    /** Running the result takes back all later changes. */
    public Runnable savepoint() {
        Map<String, Macro> savedScalars = new HashMap<>(scalars);
        Map<String, Macro> savedTables = new HashMap<>(tables);
        return () -> {
            scalars = savedScalars;
            tables = savedTables;
        };
    }

    /** {@code schema.macro(x)} is parsed as a dot call on a column. Gives the call that it is, or else the one given. */
    Expression.Call inSchema(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (!arguments.isEmpty()
                && arguments.getFirst() instanceof Expression.Special receiver
                && receiver.kind() == Expression.Special.Kind.RECEIVER
                && receiver.children().getFirst() instanceof Expression.Column schema) {
            String name = Names.key(schema.name()) + "." + call.name();
            if (scalars.containsKey(name)) {
                return new Expression.Call(
                        name,
                        arguments.subList(1, arguments.size()),
                        call.distinct(),
                        call.filter(),
                        call.options(),
                        call.position());
            }
        }
        return call;
    }

    /** What a call in an expression means, if it means a macro. */
    @Nullable
    Macro scalar(Expression.Call call) {
        String name = call.name();
        Macro own = scalars.get(name);
        if (own != null || Functions.isRegistered(name) || OrderedCall.needsOver(name)) {
            return own;
        }
        String builtIn = BuiltInMacros.definition(name);
        if (builtIn == null && tables.containsKey(name)) {
            throw SluiceException.usage(name + " is a table macro, which goes in FROM");
        }
        return builtIn == null ? null : Macro.parse(builtIn, call.position());
    }

    @Nullable
    Macro table(String name) {
        if (!tables.containsKey(name) && scalars.containsKey(name)) {
            throw SluiceException.usage(name + " is a scalar macro. One for FROM is created with AS TABLE");
        }
        return tables.get(name);
    }

    /** A body must not read the columns of whichever query happens to call it. */
    private void check(Macro.Overload overload, Macro macro, NamedTypes types) {
        List<String> names =
                overload.parameters().stream().map(Macro.Parameter::name).toList();
        refuseColumns(overload.body(), names, macro);
        for (Macro.Parameter parameter : overload.parameters()) {
            if (parameter.type() != null) {
                TypeNames.resolve(parameter.type(), types);
            }
            if (parameter.defaultValue() != null) {
                refuseColumns(parameter.defaultValue(), List.of(), macro);
            }
        }
    }

    private void refuseColumns(Expression expression, List<String> names, Macro macro) {
        if (expression instanceof Expression.Column column) {
            String name = Names.key(column.parts().getFirst());
            if (!names.contains(name) && !Names.isCallWithoutBrackets(name)) {
                throw Unknown.name("parameter", name, " of " + macro.name(), names)
                        .at(column.position());
            }
        }
        List<String> inside = expression instanceof Expression.Lambda lambda
                ? Stream.concat(names.stream(), lambda.parameters().stream().map(Names::key))
                        .toList()
                : names;
        for (Expression child : (expression instanceof Expression.Call call ? inSchema(call) : expression).children()) {
            refuseColumns(child, inside, macro);
        }
    }
}
