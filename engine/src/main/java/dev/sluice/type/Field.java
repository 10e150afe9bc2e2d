package dev.sluice.type;

/** A name with a type: a column of a table or a result, or a field of a struct. */
public record Field(String name, Type type) {}
