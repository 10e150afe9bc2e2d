package dev.sluice.spark.driver;

import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Sorts Spark's errors into the kinds that decide Sluice's exit code. */
final class Failures {
    private static final int MAX_CAUSES = 20;

    private Failures() {}

    /** The name of one of Sluice's kinds of error. What is not known to recur is worth another try. */
    static String kindOf(Throwable failure) {
        for (Throwable cause : causes(failure)) {
            if (isAboutData(cause)) {
                return "DATA";
            }
            if (cause instanceof OutOfMemoryError) {
                return "MEMORY";
            }
            if (cause instanceof AnalysisException
                    || cause instanceof AccessDeniedException
                    || cause instanceof LinkageError
                    || cause instanceof StackOverflowError) {
                return "USAGE";
            }
        }
        boolean unreadable = causes(failure).stream().anyMatch(Failures::isAboutFile);
        return unreadable && causes(failure).stream().noneMatch(Failures::isAboutStore) ? "DATA" : "TRY_AGAIN";
    }

    private static boolean isAboutFile(Throwable cause) {
        return String.valueOf(cause.getMessage()).contains("FAILED_READ_FILE");
    }

    private static boolean isAboutStore(Throwable cause) {
        return cause.getClass()
                .getName()
                .matches(".*(s3a|awssdk|java\\.net\\.|javax\\.net\\.|FileNotFound|Interrupted|EOF).*");
    }

    private static boolean isAboutData(Throwable cause) {
        String state = cause instanceof SparkThrowable known ? Objects.toString(known.getSqlState(), "") : "";
        // SQL's class 22 is that of data exceptions, and P0001 comes from raise_error.
        return state.startsWith("22") || state.equals("P0001") || cause instanceof ArithmeticException;
    }

    /** Without the advice to change Spark's settings, which the user cannot follow here. */
    static String messageOf(Throwable failure) {
        List<Throwable> causes = causes(failure);
        Throwable first = causes.stream()
                .filter(cause -> isAboutFile(cause) || isAboutData(cause))
                .findFirst()
                .orElse(failure);
        Throwable root = causes.get(causes.size() - 1);
        return root == first || isAboutData(first)
                ? firstLine(first)
                : firstLine(first) + " Caused by: " + firstLine(root);
    }

    private static String firstLine(Throwable failure) {
        return (failure instanceof SparkThrowable ? String.valueOf(failure.getMessage()) : failure.toString())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("\\.? (Use .try_|If necessary set|SQLSTATE).*", "");
    }

    private static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
    }
}
