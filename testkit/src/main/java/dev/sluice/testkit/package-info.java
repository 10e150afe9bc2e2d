/** DuckDB as the oracle, a MinIO server and other aids for tests and benchmarks. */
@NullMarked
package dev.sluice.testkit;

import org.jspecify.annotations.NullMarked;
