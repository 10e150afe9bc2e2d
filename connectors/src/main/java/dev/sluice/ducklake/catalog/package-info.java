/** A lake's metadata in SQLite or PostgreSQL: the connection, the tables, and the queries that read them. */
@NullMarked
package dev.sluice.ducklake.catalog;

import org.jspecify.annotations.NullMarked;
