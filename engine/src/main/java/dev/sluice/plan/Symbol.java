package dev.sluice.plan;

import dev.sluice.type.Type;
import java.util.Arrays;
import java.util.List;

/** A column somewhere in a plan. Its identity is the object's; the name is only for people. */
public final class Symbol implements Expr {
    private final String name;
    private final Type type;

    public Symbol(String name, Type type) {
        this.name = name;
        this.type = type;
    }

    /** The symbol's place among the columns of a batch. */
    public static int indexIn(List<Symbol> layout, Symbol symbol) {
        int index = layout.indexOf(symbol);
        if (index < 0) {
            throw new IllegalStateException("The plan uses " + symbol + " where there is only " + layout);
        }
        return index;
    }

    public static int[] indexesIn(List<Symbol> layout, List<Symbol> symbols) {
        int[] indexes = new int[symbols.size()];
        Arrays.setAll(indexes, i -> indexIn(layout, symbols.get(i)));
        return indexes;
    }

    public static List<Type> typesOf(List<? extends Expr> exprs) {
        return exprs.stream().map(Expr::type).toList();
    }

    public String name() {
        return name;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public List<Expr> children() {
        return List.of();
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return this;
    }

    @Override
    public String toString() {
        return name;
    }
}
