package dev.sluice.store;

import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.http.SdkHttpMethod;

/** Deletes objects of one bucket, a thousand to a request, and checks what became of each. */
final class S3Deleter {
    private static final int MAX_KEYS = 1000;

    private S3Deleter() {}

    static void delete(S3Service service, List<S3Path> paths) {
        List<S3Path> bulk = new ArrayList<>();
        for (S3Path path : paths) {
            if (paths.size() > 1 && survivesXml(path.key())) {
                bulk.add(path);
            } else {
                deleteOne(service, path);
            }
        }
        for (int start = 0; start < bulk.size(); start += MAX_KEYS) {
            deleteBatch(service, bulk.subList(start, Math.min(bulk.size(), start + MAX_KEYS)));
        }
    }

    /** XML cannot carry most control characters, and turns a carriage return into a line feed: another key. */
    private static boolean survivesXml(String key) {
        return key.chars().noneMatch(c -> Character.isISOControl(c) || c >= 0xFFFE);
    }

    private static void deleteOne(S3Service service, S3Path path) {
        service.sendIfPresent(new S3Request(S3Request.Kind.DELETE, SdkHttpMethod.DELETE, path), reply -> reply.status);
    }

    private static void deleteBatch(S3Service service, List<S3Path> paths) {
        List<Xml> entries = new ArrayList<>(List.of(Xml.leaf("Quiet", "true")));
        paths.forEach(path -> entries.add(Xml.of("Object", List.of(Xml.leaf("Key", path.key())))));
        S3Request request = new S3Request(S3Request.Kind.DELETE, SdkHttpMethod.POST, paths.getFirst())
                .toBucket()
                .query("delete", "")
                .body(Xml.of("Delete", entries).toBytes());
        service.send(request, reply -> {
            for (Xml error : reply.xml("DeleteResult").all("Error")) {
                S3Refusal refusal = new S3Refusal(reply.status, error.textOf("Code"), "", "");
                if (refusal.isTransient()) {
                    throw refusal;
                }
                if (!refusal.isAbsentOrChanged()) {
                    throw service.error(request.kind, request.path.withKey(error.textOf("Key")), refusal);
                }
            }
            return reply.status;
        });
    }
}
