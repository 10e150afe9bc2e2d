package dev.sluice.ducklake.model;

/** The places of deleted rows in one data file. The content's rows are their number. */
public record DeleteFile(long id, LakeFile.Content content, String format, LakeFile.Life life) {}
