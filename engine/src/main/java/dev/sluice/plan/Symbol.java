package dev.sluice.plan;

import dev.sluice.type.Type;
import java.util.List;

/** A column somewhere in a plan. Its identity is the object's; the name is only for people. */
public final class Symbol implements Expr {
    private final String name;
    private final Type type;

    public Symbol(String name, Type type) {
        this.name = name;
        this.type = type;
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
