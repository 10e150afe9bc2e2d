package dev.sluice.bench;

/** The engines that take part, each in the place where it runs. */
enum Engine {
    SLUICE("sluice", "Sluice", true),
    DUCKDB("duckdb", "DuckDB 1.5.1", true),
    POLARS("polars", "Polars", true),
    SPARK("spark", "Spark 4.3", true),
    SLUICE_SPARK("sluice-spark", "Sluice on Spark 4.3", true),
    SLUICE_LOCAL("sluice-local", "Sluice", false),
    DUCKDB_LOCAL("duckdb-local", "DuckDB 2.0, query alone", false);

    private final String option;
    final String title;
    final boolean onS3;

    Engine(String option, String title, boolean onS3) {
        this.option = option;
        this.title = title;
        this.onS3 = onS3;
    }

    boolean isSluice() {
        return this == SLUICE || this == SLUICE_LOCAL;
    }

    boolean isSpark() {
        return this == SPARK || this == SLUICE_SPARK;
    }

    /** The name on the command line. */
    @Override
    public String toString() {
        return option;
    }
}
