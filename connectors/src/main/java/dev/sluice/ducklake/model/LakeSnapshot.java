package dev.sluice.ducklake.model;

/** One committed version of a lake, with the counters that the next one starts from. */
public record LakeSnapshot(long id, long micros, long schemaVersion, long nextCatalogId, long nextFileId) {}
