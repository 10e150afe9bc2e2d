package dev.sluice.codegen;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the static method that turns a state, {@code (long[] page, int at)}, into an aggregate's result. Its class also
 * has {@code add}, which takes the state and a row without NULLs, and {@code merge}, which takes the state and one
 * {@code long} for each word of another.
 *
 * <p>A method that takes a {@code BoundCall} and a {@code MemoryAccount} and returns an {@code Aggregator} supplies its
 * own loops instead. Its state is one word, and travels as a column of the result's type unless a rule says otherwise.
 *
 * <p>The elements mean what they do in {@link Scalar}.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.METHOD)
public @interface Aggregate {
    String[] name();

    String[] alias() default {};

    String[] signature();

    String each() default "";

    String rule() default "";
}
