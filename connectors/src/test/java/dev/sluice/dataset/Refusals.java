package dev.sluice.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;

/** Asserts on the errors that users see. */
public final class Refusals {
    private Refusals() {}

    public static void assertRefused(Runnable action, ErrorKind kind, String... words) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.kind()).isEqualTo(kind))
                .hasMessageContainingAll(words);
    }
}
