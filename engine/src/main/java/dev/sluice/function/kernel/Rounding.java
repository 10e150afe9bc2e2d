package dev.sluice.function.kernel;

/** Where a number goes that lies between two whole ones. */
public enum Rounding {
    /** To the nearer, and from the middle away from zero. */
    NEAREST,
    TOWARD_ZERO,
    FLOOR,
    CEILING;

    /** What to add to a quotient that was cut toward zero and left a remainder. */
    long step(boolean negative, boolean halfOrMore) {
        boolean away = this == NEAREST ? halfOrMore : this == (negative ? FLOOR : CEILING);
        return !away ? 0 : negative ? -1 : 1;
    }

    /** The divisor is positive. */
    public long divide(long value, long divisor) {
        long quotient = value / divisor;
        long rest = Math.abs(value - quotient * divisor);
        return rest == 0 ? quotient : quotient + step(value < 0, rest >= divisor - rest);
    }

    public double round(double value) {
        double size = Math.floor(Math.abs(value));
        double rest = Math.abs(value) - size;
        return Math.copySign(rest > 0 && step(value < 0, rest >= 0.5) != 0 ? size + 1 : size, value);
    }
}
