package dev.sluice.codegen;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a method, written like a {@link Scalar}, that serves CAST and TRY_CAST between families of types. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.METHOD)
public @interface Cast {
    /** Type names, parted by spaces. */
    String from();

    /** Type names, parted by spaces. */
    String to();

    /** See {@link Scalar#rule}. */
    String rule() default "";

    boolean canFail() default false;
}
