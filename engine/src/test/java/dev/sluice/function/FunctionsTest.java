package dev.sluice.function;

import static dev.sluice.function.Kernels.call;
import static dev.sluice.function.Kernels.literal;
import static dev.sluice.function.Kernels.typed;
import static dev.sluice.function.Kernels.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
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
    void aParameterInAnOpenContextHasTheTypeThatItSpells() {
        Argument day = Argument.parameter(Value.ofText("2026-05-08"));
        assertThat(call("-", day, literal(1))).isEqualTo("2026-05-07");
        assertThat(call("-", day, typed("1 day", Type.INTERVAL))).isEqualTo("2026-05-07 00:00:00");
        assertThat(call("hour", Argument.parameter(Value.ofText("2026-05-08T10:30:00"))))
                .isEqualTo("10");
        assertThat(call("-", typed("2026-05-08", Type.DATE), Argument.parameter(Value.ofText("7"))))
                .isEqualTo("2026-05-01");
        assertThatThrownBy(() -> call("year", literal("2026-05-08")))
                .hasMessageStartingWith("The call year(VARCHAR) is ambiguous");
    }

    @Test
    void aWrongConstantIsRefusedBeforeAnyRow() {
        Argument date = Argument.of(Type.DATE);
        Argument text = Argument.of(Type.VARCHAR);
        assertThatThrownBy(() -> Functions.scalar("date_trunc", List.of(literal("monht"), date)))
                .hasMessage("'monht' is not a date part. Did you mean month?");
        assertThatThrownBy(() -> Functions.scalar("strftime", List.of(date, literal("%Y%"))))
                .hasMessageContaining("unknown specifier %.");
        assertThatThrownBy(() -> Functions.scalar("strftime", List.of(date, text)))
                .hasMessage("The format of strftime must be a constant");
        assertThatThrownBy(() -> Functions.scalar("like_escape", List.of(text, literal("a$"), literal("$"))))
                .hasMessageContaining("ends with its escape character");
    }

    @Test
    void onlyWhatCanFailSaysSo() {
        Argument price = Argument.of(Type.decimal(12, 2));
        Argument count = Argument.of(Type.INTEGER);
        assertThat(List.of(
                        Functions.scalar("+", List.of(price, price)),
                        Functions.scalar("%", List.of(count, literal(7))),
                        Functions.scalar("/", List.of(count, count)),
                        Functions.scalar("date_part", List.of(literal("year"), Argument.of(Type.DATE))),
                        Casts.between(Type.INTEGER, Type.decimal(12, 2), false),
                        Casts.between(Type.VARCHAR, Type.DATE, true)))
                .noneMatch(function -> function.traits().canFail());
    }

    @Test
    void likeDoesNotBacktrack() {
        assertThat(call("like", literal("a".repeat(5000)), literal("%a_".repeat(200) + "%b")))
                .isEqualTo("false");
    }

    @Test
    void anAbsurdlyLongStringIsRefused() {
        assertThatThrownBy(() -> call("repeat", literal("abc"), literal(Integer.MAX_VALUE)))
                .hasMessageContaining("limit of 1 GiB");
    }

    @Test
    void textThatWouldLoseItsMeaningIsNotATime() {
        assertThat(Casts.tryCast(Value.ofText("2020-01-02 10:11:12 PM"), Type.TIMESTAMP)
                        .isNull())
                .isTrue();
        assertThat(Casts.text(value("10:11:12 ago", Type.INTERVAL))).isEqualTo("-10:11:12");
    }

    @Test
    void strptimeTakesTheFirstFormatThatFits() {
        Value formats = Value.ofChildren(Type.list(Type.VARCHAR), EdgeValues.texts("%d/%m/%Y|%m/%d/%Y"));
        assertThat(call("strptime", literal("05/13/2026"), Argument.constant(formats)))
                .isEqualTo("2026-05-13 00:00:00");
    }

    @Test
    void listsAreCastElementByElement() {
        Value texts = Value.ofChildren(Type.list(Type.VARCHAR), EdgeValues.texts("1|x"));
        assertThat(Casts.text(Casts.tryCast(texts, Type.list(Type.INTEGER)))).isEqualTo("[1, NULL]");
        assertThatThrownBy(() -> Casts.cast(texts, Type.list(Type.INTEGER))).hasMessageContaining("'x'");
        assertThat(call("list_value")).isEqualTo("[]");
    }

    @Test
    void errorRaisesItsMessageAndRandomStaysBelowOne() {
        assertThatThrownBy(() -> call("error", literal("no orders"))).hasMessage("no orders");
        assertThat(Double.parseDouble(call("random"))).isBetween(0.0, Math.nextDown(1.0));
    }

    @Test
    void greatestOrdersIntervalsByLength() {
        assertThat(call("greatest", typed("1 month", Type.INTERVAL), typed("31 days", Type.INTERVAL)))
                .isEqualTo("31 days");
    }

    /** Files may hold strings that are not UTF-8. */
    @Property(seed = "1", tries = 30)
    void anyBytesGiveAnAnswerOrAnErrorOfOurs(@ForAll byte[] text, @ForAll byte[] other) {
        List<Value> row = List.of(Value.ofBytes(Type.VARCHAR, text), Value.ofBytes(Type.VARCHAR, other));
        for (String name : Functions.names()) {
            for (int count = 1; count <= 2; count++) {
                List<Argument> arguments =
                        row.subList(0, count).stream().map(Argument::constant).toList();
                assertThat(catchThrowable(() -> call(name, arguments.toArray(Argument[]::new))))
                        .as(name)
                        .matches(thrown -> thrown == null || thrown instanceof SluiceException);
            }
        }
    }

    @Property(seed = "1")
    void theCalendarIsJavas(@ForAll @IntRange(min = -700_000, max = 2_900_000) int days) {
        LocalDate date = LocalDate.ofEpochDay(days);
        Argument argument = Argument.constant(Value.ofWord(Type.DATE, days));
        assertThat(call("strftime", argument, literal("%Y-%m-%d %V %u")))
                .isEqualTo(date.format(DateTimeFormatter.ofPattern("uuuu-MM-dd ww e", Locale.UK)));
        assertThat(value(date.toString(), Type.DATE).word()).isEqualTo(days);
    }

    @Test
    void literalsTakeTheTypeOfTheOtherSide() {
        assertThat(call("<", typed("2026-05-08", Type.DATE), literal("2026-05-09")))
                .isEqualTo("true");
        assertThat(call("*", typed("1.25", Type.decimal(12, 2)), literal(3))).isEqualTo("3.75");
    }
}
