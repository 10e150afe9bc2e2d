package dev.sluice.training;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;

/** Just enough of one S3 bucket, in memory, for the training jobs: building Sluice must not need a server. */
final class LoopbackS3 implements AutoCloseable {
    private static final Pattern KEY_ELEMENT = Pattern.compile("<Key>([^<]*)</Key>");

    private final TreeMap<String, ByteBuffer> objects = new TreeMap<>();
    private final HttpServer plain;
    private final HttpsServer tls;

    LoopbackS3() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
        plain = HttpServer.create(anyPort, 0, "/", this::answer);
        tls = HttpsServer.create(anyPort, 0, "/", this::answer);
        try {
            tls.setHttpsConfigurator(new HttpsConfigurator(SSLContext.getDefault()));
        } catch (NoSuchAlgorithmException e) {
            throw new IOException(e);
        }
        plain.start();
        tls.start();
    }

    int plainPort() {
        return plain.getAddress().getPort();
    }

    int tlsPort() {
        return tls.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            ByteBuffer body = ByteBuffer.wrap(exchange.getRequestBody().readAllBytes());
            String key = keyOf(exchange.getRequestURI().getPath());
            synchronized (objects) {
                switch (exchange.getRequestMethod()) {
                    case "PUT" -> put(exchange, key, body);
                    case "POST" -> post(exchange, key, body);
                    case "DELETE" -> {
                        objects.remove(key);
                        exchange.sendResponseHeaders(204, -1);
                    }
                    default -> get(exchange, key);
                }
            }
        }
    }

    private static String keyOf(String path) {
        return path.replaceFirst("^/?[^/]+/?", "");
    }

    private void get(HttpExchange exchange, String key) throws IOException {
        ByteBuffer object = objects.get(key);
        String range = exchange.getRequestHeaders().getFirst("Range");
        if (key.isEmpty()) {
            sendXml(exchange, 200, "ListBucketResult", listing(query(exchange)));
        } else if (object == null) {
            sendXml(exchange, 404, "Error", "<Code>NoSuchKey</Code>");
        } else if (range == null) {
            exchange.getResponseHeaders().add("ETag", etag(object));
            send(exchange, 200, object);
        } else {
            String[] ends = range.substring("bytes=".length()).split("-", 2);
            int from = Integer.parseInt(ends[0]);
            exchange.getResponseHeaders().add("ETag", etag(object));
            exchange.getResponseHeaders().add("Content-Range", range.replace('=', ' ') + "/" + object.limit());
            send(exchange, 206, object.slice(from, Integer.parseInt(ends[1]) + 1 - from));
        }
    }

    private String listing(Map<String, String> query) {
        String prefix = query.getOrDefault("prefix", "");
        Set<String> entries = new LinkedHashSet<>();
        objects.tailMap(query.getOrDefault("start-after", ""), false).forEach((key, object) -> {
            int slash = query.containsKey("delimiter") ? key.indexOf('/', prefix.length()) : -1;
            if (key.startsWith(prefix)) {
                String encoded =
                        URLEncoder.encode(slash < 0 ? key : key.substring(0, slash + 1), StandardCharsets.UTF_8);
                entries.add(
                        slash < 0
                                ? "<Contents><Key>" + encoded + "</Key><Size>" + object.limit() + "</Size><ETag>"
                                        + etag(object) + "</ETag></Contents>"
                                : "<CommonPrefixes><Prefix>" + encoded + "</Prefix></CommonPrefixes>");
            }
        });
        return "<EncodingType>url</EncodingType><IsTruncated>false</IsTruncated>" + String.join("", entries);
    }

    private void put(HttpExchange exchange, String key, ByteBuffer body) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        ByteBuffer old = objects.get(key);
        String source = headers.getFirst("x-amz-copy-source");
        if (old != null
                && (headers.containsKey("If-None-Match")
                        || (headers.containsKey("If-Match") && !etag(old).equals(headers.getFirst("If-Match"))))) {
            sendXml(exchange, 412, "Error", "<Code>PreconditionFailed</Code>");
        } else if (source != null) {
            ByteBuffer copy = requireNonNull(objects.get(keyOf(URLDecoder.decode(source, StandardCharsets.UTF_8))));
            objects.put(key, copy);
            sendXml(exchange, 200, "CopyObjectResult", "<ETag>" + etag(copy) + "</ETag>");
        } else {
            objects.put(key, body);
            exchange.getResponseHeaders().add("ETag", etag(body));
            exchange.sendResponseHeaders(200, -1);
        }
    }

    /** Only deletes in bulk: the training files are too small for multipart uploads. */
    private void post(HttpExchange exchange, String key, ByteBuffer body) throws IOException {
        KEY_ELEMENT
                .matcher(StandardCharsets.UTF_8.decode(body))
                .results()
                .forEach(found -> objects.remove(found.group(1)));
        sendXml(exchange, key.isEmpty() ? 200 : 501, "DeleteResult", "");
    }

    private static Map<String, String> query(HttpExchange exchange) {
        return Arrays.stream(exchange.getRequestURI().getRawQuery().split("&", -1))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> pair[0],
                        pair -> pair.length < 2 ? "" : URLDecoder.decode(pair[1], StandardCharsets.UTF_8)));
    }

    private static String etag(ByteBuffer object) {
        return "\"" + System.identityHashCode(object) + "\"";
    }

    private static void sendXml(HttpExchange exchange, int status, String root, String content) throws IOException {
        send(exchange, status, StandardCharsets.UTF_8.encode("<" + root + ">" + content + "</" + root + ">"));
    }

    private static void send(HttpExchange exchange, int status, ByteBuffer body) throws IOException {
        if (exchange.getRequestMethod().equals("HEAD") || !body.hasRemaining()) {
            exchange.getResponseHeaders().add("Content-Length", String.valueOf(body.limit()));
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, body.limit());
            exchange.getResponseBody().write(body.array(), body.arrayOffset(), body.limit());
        }
    }

    @Override
    public void close() {
        plain.stop(0);
        tls.stop(0);
    }
}
