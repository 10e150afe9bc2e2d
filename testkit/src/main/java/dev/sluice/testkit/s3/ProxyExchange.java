package dev.sluice.testkit.s3;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** One request inside a {@link RecordingProxy}. The connection is closed unless a whole reply is sent. */
public final class ProxyExchange {
    private static final Set<String> SET_BY_THE_CLIENT = Set.of("connection", "content-length", "expect", "host");

    private final HttpExchange exchange;
    private final HttpClient server;
    private boolean answered;

    @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
    public record Reply(int status, Map<String, List<String>> headers, byte[] body) {}

    ProxyExchange(HttpExchange exchange, HttpClient server) {
        this.exchange = exchange;
        this.server = server;
    }

    /** Passes the request to the server and returns its reply. */
    public Reply forward() throws IOException, InterruptedException {
        return forward(exchange.getRequestBody().readAllBytes());
    }

    /** The same with another body. */
    public Reply forward(byte[] body) throws IOException, InterruptedException {
        URI uri = URI.create("http://" + exchange.getRequestHeaders().getFirst("Host") + exchange.getRequestURI());
        HttpRequest.Builder request = HttpRequest.newBuilder(uri)
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (!SET_BY_THE_CLIENT.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> request.header(name, value));
            }
        });
        HttpResponse<byte[]> reply = server.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        return new Reply(reply.statusCode(), reply.headers().map(), reply.body());
    }

    public void send(Reply reply) throws IOException {
        send(reply, reply.body().length);
        exchange.close();
        answered = true;
    }

    /** Promises the whole body and sends half of it. */
    public void sendHalf(Reply reply) throws IOException {
        send(reply, reply.body().length / 2);
    }

    String query() {
        return Objects.requireNonNullElse(exchange.getRequestURI().getQuery(), "");
    }

    /** Uses the body up. */
    String bodyText() throws IOException {
        return new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    }

    boolean isCopyOrCompletion() {
        return exchange.getRequestHeaders().containsKey("x-amz-copy-source")
                || (exchange.getRequestMethod().equals("POST") && query().contains("uploadId"));
    }

    boolean isAnswered() {
        return answered;
    }

    private void send(Reply reply, int length) throws IOException {
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
        exchange.getResponseHeaders().putAll(reply.headers());
        exchange.getResponseHeaders().remove("Transfer-Encoding");
        boolean empty = reply.body().length == 0 || exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(reply.status(), empty ? -1 : reply.body().length);
        if (!empty) {
            exchange.getResponseBody().write(reply.body(), 0, length);
            exchange.getResponseBody().flush();
        }
    }
}
