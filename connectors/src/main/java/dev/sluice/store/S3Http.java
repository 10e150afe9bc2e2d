package dev.sluice.store;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * One attempt at a request: the SDK's signer over the JDK's plain connections. Beside the SDK's S3 client this starts
 * in a third of the time and spends a third of the processor time on each request.
 */
final class S3Http {
    static final int MAX_CONNECTIONS = 256;
    private static final int CONNECT_TIMEOUT_MILLIS = 4_000;
    private static final AwsV4HttpSigner SIGNER = AwsV4HttpSigner.create();

    /** The connection broke during an upload, which is also how a server's early refusal looks. */
    static final class BrokenUpload extends IOException {
        BrokenUpload(IOException cause) {
            super("the connection broke during the upload", cause);
        }
    }

    private S3Http() {}

    /** Makes a signed request that is not sent yet. With no credentials it is anonymous. */
    static HttpURLConnection prepare(
            S3Request request, URI bucket, String region, @Nullable AwsCredentialsIdentity credentials)
            throws IOException {
        SdkHttpRequest.Builder builder = SdkHttpRequest.builder()
                .method(request.method)
                .protocol(bucket.getScheme())
                .host(bucket.getHost())
                .port(bucket.getPort() < 0 ? null : bucket.getPort())
                .encodedPath(bucket.getRawPath() + SdkHttpUtils.urlEncodeIgnoreSlashes(request.key()));
        request.query.forEach(builder::putRawQueryParameter);
        request.headers.forEach(builder::putHeader);
        SdkHttpRequest http = credentials == null ? builder.build() : sign(builder.build(), region, credentials);

        HttpURLConnection connection = (HttpURLConnection) http.getUri().toURL().openConnection();
        connection.setRequestMethod(request.method.name());
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
        connection.setRequestProperty("User-Agent", "sluice");
        connection.setRequestProperty("Accept", "*/*");
        http.forEachHeader((name, values) -> connection.setRequestProperty(name, values.getFirst()));
        if (request.method == SdkHttpMethod.PUT || request.method == SdkHttpMethod.POST) {
            // Streaming also keeps the JDK from resending on its own, which it still does for reads and deletes.
            connection.setFixedLengthStreamingMode(request.bodyBytes());
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/octet-stream");
        }
        return connection;
    }

    private static SdkHttpRequest sign(SdkHttpRequest request, String region, AwsCredentialsIdentity credentials) {
        return SIGNER.sign(signing -> signing.identity(credentials)
                        .request(request)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false)
                        .putProperty(AwsV4HttpSigner.PAYLOAD_SIGNING_ENABLED, false))
                .request();
    }

    /** @param askFirst whether to wait for the server's consent before sending the body, at the price of a round trip */
    static <T> T exchange(
            HttpURLConnection connection,
            S3Request request,
            boolean askFirst,
            Duration silence,
            S3Reply.Reader<T> reader)
            throws IOException {
        connection.setReadTimeout(Math.toIntExact(silence.toMillis()));
        if (askFirst) {
            connection.setRequestProperty("Expect", "100-continue");
        }
        connection.connect();
        if (connection.getDoOutput()) {
            upload(connection, request);
        }
        S3Reply reply = new S3Reply(connection);
        // Closing the body hands a connection that was read to its end back to the JDK's pool, and drops any other.
        try (var _ = reply.body) {
            if (reply.status < HttpURLConnection.HTTP_OK || reply.status >= HttpURLConnection.HTTP_MULT_CHOICE) {
                throw reply.refusal();
            }
            return reader.read(reply);
        }
    }

    private static void upload(HttpURLConnection connection, S3Request request) throws IOException {
        try (OutputStream out = connection.getOutputStream()) {
            for (ByteBuffer chunk : request.body()) {
                out.write(chunk.array(), chunk.arrayOffset(), chunk.limit());
            }
        } catch (ProtocolException noConsent) {
            throw new S3Refusal(connection.getResponseCode(), "", "", "");
        } catch (IOException e) {
            connection.disconnect();
            throw request.bodyBytes() > 0 ? new BrokenUpload(e) : e;
        }
    }
}
