/** What a command prints: rows of results, and a job's summary. */
@NullMarked
package dev.sluice.report;

import org.jspecify.annotations.NullMarked;
