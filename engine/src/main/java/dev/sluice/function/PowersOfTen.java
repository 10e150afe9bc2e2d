package dev.sluice.function;

import dev.sluice.type.Type;

/** 10<sup>0</sup> to 10<sup>38</sup>. */
public final class PowersOfTen {
    private static final long[] HIGHS = new long[Type.MAX_PRECISION + 1];
    private static final long[] LOWS = new long[Type.MAX_PRECISION + 1];
    private static final double[] DOUBLES = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22, 1e23, 1e24, 1e25, 1e26, 1e27, 1e28, 1e29, 1e30, 1e31, 1e32, 1e33, 1e34, 1e35, 1e36, 1e37, 1e38
    };

    static {
        LOWS[0] = 1;
        for (int i = 1; i < LOWS.length; i++) {
            HIGHS[i] = HIGHS[i - 1] * 10 + Math.unsignedMultiplyHigh(LOWS[i - 1], 10);
            LOWS[i] = LOWS[i - 1] * 10;
        }
    }

    private PowersOfTen() {}

    public static long high(int exponent) {
        return HIGHS[exponent];
    }

    /** The whole power, up to an exponent of {@link Type#MAX_WORD_PRECISION}. */
    public static long low(int exponent) {
        return LOWS[exponent];
    }

    public static double asDouble(int exponent) {
        return DOUBLES[exponent];
    }
}
