package distinctly.input.record;

/**
 * Numbers that stand for a column's values. A number keeps its value from batch to batch for as
 * long as the column has the same instance, so work on a value need not be repeated.
 *
 * @param ofRow each row's number
 * @param bits how many of its lowest bits tell a number from all others
 */
@SuppressWarnings("ArrayRecordComponent") // They are compared by identity.
public record Codes(int[] ofRow, int bits) {}
