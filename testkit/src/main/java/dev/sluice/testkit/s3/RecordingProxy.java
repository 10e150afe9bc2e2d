package dev.sluice.testkit.s3;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A loopback proxy before MinIO that records every request and can answer some of them with a {@link Fault}. */
public final class RecordingProxy implements AutoCloseable {
    static {
        // Otherwise every small reply waits some 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Request> requests = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();
    private final HttpClient server;
    private final HttpServer listener;

    /** The path, {@code /bucket/key}, and the query are decoded. The query is empty if there is none. */
    public record Request(String method, String path, String query, Headers headers) {
        /** The Range header, such as {@code bytes=0-99}. */
        public @Nullable String range() {
            return headers.getFirst("Range");
        }

        public boolean isList() {
            return query.contains("list-type=");
        }

        /** Whether this fetches an object or a range of one. */
        public boolean isRead() {
            return method.equals("GET") && query.isEmpty();
        }

        @Override
        public String toString() {
            return method + " " + path + (query.isEmpty() ? "" : "?" + query) + (range() == null ? "" : " " + range());
        }
    }

    private record Rule(Predicate<Request> matches, AtomicInteger timesLeft, Fault fault) {}

    public RecordingProxy(MinioServer minio) {
        // Treating MinIO as an HTTP proxy keeps the Host header, which the signature covers.
        server = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(ProxySelector.of(new InetSocketAddress(
                        minio.endpoint().getHost(), minio.endpoint().getPort())))
                .build();
        try {
            listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        listener.createContext("/", this::handle);
        listener.setExecutor(threads);
        listener.start();
    }

    public URI endpoint() {
        return URI.create("http://127.0.0.1:" + listener.getAddress().getPort());
    }

    /** The variables that send a child process, or a store, through this proxy. */
    public Map<String, String> environment() {
        return MinioServer.environment(endpoint());
    }

    /** The requests so far, in order of arrival. */
    public synchronized List<Request> requests() {
        return List.copyOf(requests);
    }

    /** Forgets the requests and the faults. */
    public synchronized void reset() {
        requests.clear();
        rules.clear();
    }

    /** Applies the fault to the next {@code times} requests that match. Earlier rules go first. */
    public synchronized void inject(Predicate<Request> matches, int times, Fault fault) {
        rules.add(new Rule(matches, new AtomicInteger(times), fault));
    }

    private synchronized Fault admit(Request request) {
        requests.add(request);
        for (Rule rule : rules) {
            if (rule.matches().test(request) && rule.timesLeft().getAndDecrement() > 0) {
                return rule.fault();
            }
        }
        return exchange -> exchange.send(exchange.forward());
    }

    private void handle(HttpExchange http) throws IOException {
        URI uri = http.getRequestURI();
        String query = Objects.requireNonNullElse(uri.getQuery(), "");
        ProxyExchange exchange = new ProxyExchange(http, server);
        try {
            admit(new Request(http.getRequestMethod(), uri.getPath(), query, http.getRequestHeaders()))
                    .apply(exchange);
        } catch (InterruptedException e) {
            throw new IOException("The proxy was closed", e);
        }
        if (!exchange.isAnswered()) {
            throw new IOException("Makes the HTTP server close the connection");
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        listener.stop(0);
        server.shutdownNow();
    }
}
