package dev.sluice.testkit.s3;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** What a {@link RecordingProxy} does with a request instead of passing it on. */
@FunctionalInterface
public interface Fault {
    void apply(ProxyExchange exchange) throws IOException, InterruptedException;

    /** Answers with an S3 error, which may come with status 200. The server never sees the request. */
    static Fault error(int status, String code) {
        return reply(status, Map.of(), "<Error><Code>" + code + "</Code><Message>Injected</Message></Error>");
    }

    static Fault reply(int status, Map<String, List<String>> headers, String body) {
        return exchange ->
                exchange.send(new ProxyExchange.Reply(status, headers, body.getBytes(StandardCharsets.UTF_8)));
    }

    /** Closes the connection halfway through the reply's body. */
    static Fault cutBody() {
        return exchange -> exchange.sendHalf(exchange.forward());
    }

    /** Goes silent halfway through the reply's body, until the proxy is closed. */
    static Fault stallBody() {
        return exchange -> {
            exchange.sendHalf(exchange.forward());
            stall().apply(exchange);
        };
    }

    /** Neither reads the request's body nor answers, until the proxy is closed. */
    static Fault stall() {
        return _ -> Thread.sleep(Long.MAX_VALUE);
    }

    /** Lets the server act, then closes the connection without a reply. */
    static Fault loseReply() {
        return ProxyExchange::forward;
    }

    /** Runs the action, then passes the request on. */
    static Fault before(Runnable action) {
        return exchange -> {
            action.run();
            exchange.send(exchange.forward());
        };
    }
}
