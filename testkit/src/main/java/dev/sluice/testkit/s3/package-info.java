/** A real MinIO server for tests, and a proxy that watches and disturbs the requests to it. */
@NullMarked
package dev.sluice.testkit.s3;

import org.jspecify.annotations.NullMarked;
