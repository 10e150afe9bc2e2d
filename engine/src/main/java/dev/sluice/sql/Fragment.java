package dev.sluice.sql;

/** An expression with its text as typed, which is what a stored table keeps of it. */
public record Fragment(Expression tree, String text) {}
