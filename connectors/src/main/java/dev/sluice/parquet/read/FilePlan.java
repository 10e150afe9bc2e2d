package dev.sluice.parquet.read;

import java.util.List;

/** What to read of one file. The segments are in the order in which decoding will need them. */
record FilePlan(List<RowGroupPlan> rowGroups, List<Segment> segments, int rowGroupsSkipped) {}
