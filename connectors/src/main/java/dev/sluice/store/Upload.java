package dev.sluice.store;

import java.util.List;

/**
 * A multipart upload that any process can complete or abort. Nothing shows at its path until then.
 *
 * @param tag stays with the finished object, so that a completion whose reply was lost can be recognised
 * @param parts the ETags of its parts, in order
 */
public record Upload(String path, String id, String tag, List<String> parts) {}
