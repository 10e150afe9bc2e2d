package dev.sluice.bind;

import dev.sluice.plan.Plan;
import dev.sluice.type.Field;
import java.util.List;

/** A query's plan, with the name and type of each of its outputs. */
public record BoundQuery(Plan plan, List<Field> fields) {}
