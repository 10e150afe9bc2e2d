package dev.sluice.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.function.kernel.Int128;
import dev.sluice.function.kernel.Rounding;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class Int128Test {
    /** Of every length, and often next to a power of two, where carries happen. */
    @Provide
    Arbitrary<BigInteger> wide() {
        return Combinators.combine(
                        Arbitraries.longs(),
                        Arbitraries.longs(),
                        Arbitraries.integers().between(0, 127))
                .as((high, low, shift) -> big(new Int128().set(high, low)).shiftRight(shift));
    }

    @Property(seed = "1", tries = 20_000)
    void agreesWithBigInteger(@ForAll("wide") BigInteger left, @ForAll("wide") BigInteger right) {
        Int128 other = of(right);
        check(left, left.add(right), number -> number.add(other.high(), other.low()));
        check(left, left.subtract(right), number -> number.subtract(other.high(), other.low()));
        check(left, left.multiply(right), number -> number.multiply(other.high(), other.low()));
        check(left, left.negate(), Int128::negate);
        if (right.signum() != 0) {
            check(left, left.divide(right), number -> number.divide(other.high(), other.low()));
            Int128 number = of(left);
            number.divide(other.high(), other.low());
            assertThat(big(number.takeRemainder())).isEqualTo(left.remainder(right));
        }
        int digits = right.bitLength() % 39;
        Int128 rounded = of(left);
        rounded.dropDigits(digits, Rounding.NEAREST);
        assertThat(big(rounded))
                .isEqualTo(new BigDecimal(left, digits)
                        .setScale(0, RoundingMode.HALF_UP)
                        .toBigInteger());
    }

    private static void check(BigInteger start, BigInteger expected, Predicate<Int128> operation) {
        Int128 number = of(start);
        boolean fits = expected.bitLength() < 128;
        assertThat(operation.test(number)).isEqualTo(fits);
        if (fits) {
            assertThat(big(number)).isEqualTo(expected);
        }
    }

    private static Int128 of(BigInteger value) {
        return new Int128().set(value.shiftRight(64).longValue(), value.longValue());
    }

    private static BigInteger big(Int128 number) {
        return Value.ofWide(Type.HUGEINT, number.high(), number.low()).integer();
    }
}
