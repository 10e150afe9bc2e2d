/** The program that {@code spark-submit} runs. It lives in Spark's JVM, and uses nothing else of Sluice. */
package dev.sluice.spark.driver;
