package dev.sluice.vector;

/** Some rows of another vector, as a filter or a join leaves them: nothing is copied. */
@SuppressWarnings("ArrayRecordComponent") // A view shares its array on purpose.
public record SelectedVector(FlatVector values, int[] ids) implements Vector {}
