package dev.sluice.store;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Objects;

/** A reply whose body is still to be read. A reader throws {@link IOException} to have the request sent again. */
final class S3Reply {
    private static final int MAX_WHOLE_BYTES = 64 << 20;

    private final HttpURLConnection connection;
    final int status;
    final InputStream body;

    interface Reader<T> {
        T read(S3Reply reply) throws IOException;
    }

    S3Reply(HttpURLConnection connection) throws IOException {
        this.connection = connection;
        status = connection.getResponseCode();
        InputStream stream =
                status < HttpURLConnection.HTTP_BAD_REQUEST ? connection.getInputStream() : connection.getErrorStream();
        body = stream != null ? stream : InputStream.nullInputStream();
    }

    /** Empty if absent. */
    String header(String name) {
        return Objects.requireNonNullElse(connection.getHeaderField(name), "");
    }

    String etag() throws IOException {
        if (header("ETag").isEmpty()) {
            throw new IOException("the reply has no ETag");
        }
        return unquoted(header("ETag"));
    }

    /** Servers differ in whether they quote an ETag, so versions are kept without quotes. */
    static String unquoted(String etag) {
        return etag.replace("\"", "");
    }

    static long size(String digits) throws IOException {
        try {
            return Long.parseUnsignedLong(digits);
        } catch (NumberFormatException e) {
            throw new IOException("the reply has no valid size", e);
        }
    }

    byte[] bytes() throws IOException {
        byte[] bytes = body.readNBytes(MAX_WHOLE_BYTES + 1);
        if (bytes.length > MAX_WHOLE_BYTES) {
            throw new S3Refusal(status, "TooLarge", "The reply has over " + (MAX_WHOLE_BYTES >> 20) + " MiB", "");
        }
        // The connection does not always tell a cut body from a whole one.
        if (bytes.length < connection.getContentLengthLong()) {
            throw new EOFException("the reply ended early");
        }
        return bytes;
    }

    /** The body, which must be this element. A server can report a failure here after it has sent status 200. */
    Xml xml(String expected) throws IOException {
        Xml root = Xml.parse(bytes());
        if (root.name().equals("Error")) {
            throw refusal(root);
        }
        if (!root.name().equals(expected)) {
            throw new IOException("the reply is no " + expected);
        }
        return root;
    }

    S3Refusal refusal() {
        Xml error = Xml.leaf("Error", "");
        try {
            byte[] document = connection.getRequestMethod().equals("HEAD") ? new byte[0] : bytes();
            return refusal(document.length == 0 ? error : Xml.parse(document));
        } catch (IOException notFromS3OrCut) {
            return refusal(error);
        }
    }

    /** Takes no more than code, message and region: an error's other fields can hold the session token. */
    private S3Refusal refusal(Xml error) {
        String region = error.textOf("Region").isEmpty() ? header("x-amz-bucket-region") : error.textOf("Region");
        return new S3Refusal(status, error.textOf("Code"), error.textOf("Message"), region);
    }
}
