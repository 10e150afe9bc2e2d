package dev.sluice.function;

import static dev.sluice.function.Kernels.call;
import static dev.sluice.function.Kernels.literal;
import static dev.sluice.function.Kernels.typed;
import static dev.sluice.function.Kernels.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import org.junit.jupiter.api.Test;

class FunctionsTest {
    @Test
    void anOverflowShowsItsValues() {
        assertThatThrownBy(() -> call("+", literal(Integer.MAX_VALUE), literal(1)))
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.DATA))
                .hasMessage(
                        "Cannot compute 2147483647 + 1: the result is out of range for INTEGER. Cast an argument to a wider type");
    }

    @Test
    void aFailedCastShowsItsValueAndTheWayOut() {
        assertThatThrownBy(() -> value("12a", Type.BIGINT))
                .hasMessage("Cannot cast '12a' to BIGINT: it is not a number. TRY_CAST gives NULL for such values");
        assertThat(Casts.tryCast(Value.ofText("12a"), Type.BIGINT).isNull()).isTrue();
    }

    @Test
    void anUnknownNameGetsASuggestion() {
        assertThatThrownBy(() -> call("stdev", literal(1)))
                .hasMessage("There is no function named stdev. Did you mean stddev?");
    }

    @Test
    void aWrongSignatureListsTheCandidates() {
        assertThatThrownBy(() -> call("/", typed("true", Type.BOOLEAN), literal(1)))
                .hasMessageContainingAll("/(BOOLEAN, INTEGER)", "/(DOUBLE, DOUBLE) -> DOUBLE");
    }

    @Test
    void literalsTakeTheTypeOfTheOtherSide() {
        assertThat(call("<", typed("2026-05-08", Type.DATE), literal("2026-05-09")))
                .isEqualTo("true");
        assertThat(call("*", typed("1.25", Type.decimal(12, 2)), literal(3))).isEqualTo("3.75");
    }
}
