package dev.sluice.ducklake.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A libpq connection string, as {@code key=value} pairs or as a URI, over libpq's variables. No message quotes it. */
final class PostgresAddress {
    /** For each of libpq's keywords, its variable and the driver's property. Those without a property go into the URL. */
    private record Keyword(String variable, String property) {}

    private static final Map<String, Keyword> KEYWORDS = Map.ofEntries(
            Map.entry("host", new Keyword("PGHOST", "")),
            Map.entry("port", new Keyword("PGPORT", "")),
            Map.entry("dbname", new Keyword("PGDATABASE", "")),
            Map.entry("user", new Keyword("PGUSER", "user")),
            Map.entry("password", new Keyword("PGPASSWORD", "password")),
            Map.entry("sslmode", new Keyword("PGSSLMODE", "sslmode")),
            Map.entry("sslrootcert", new Keyword("PGSSLROOTCERT", "sslrootcert")),
            Map.entry("sslcert", new Keyword("PGSSLCERT", "sslcert")),
            Map.entry("sslkey", new Keyword("PGSSLKEY", "sslkey")),
            Map.entry("channel_binding", new Keyword("PGCHANNELBINDING", "channelBinding")),
            Map.entry("options", new Keyword("PGOPTIONS", "options")),
            Map.entry("connect_timeout", new Keyword("PGCONNECT_TIMEOUT", "connectTimeout")),
            Map.entry("application_name", new Keyword("PGAPPNAME", "ApplicationName")));

    private static final Pattern PAIR = Pattern.compile(
            "\\G\\s*(\\w+)\\s*=\\s*(?:'((?:[^'\\\\]|\\\\.)*+)'|((?:[^\\s'\\\\]|\\\\.)(?:[^\\s\\\\]|\\\\.)*+|))\\s*");
    private static final Pattern URI = Pattern.compile(
            "postgres(?:ql)?://(?:([^:@/]*)(?::([^/]*))?@)?(\\[[^\\]]*]|[^:/?@]*)(?::(\\d+))?(?:/([^?@]*))?(?:\\?(.*))?");

    private final Map<String, String> settings = new HashMap<>(Map.of(
            "host",
            "localhost",
            "port",
            "5432",
            "application_name",
            "sluice",
            "user",
            System.getProperty("user.name")));

    PostgresAddress(String written, Map<String, String> environment) {
        KEYWORDS.forEach((name, keyword) -> put(name, environment.get(keyword.variable())));
        if (written.matches("(?s)postgres(ql)?://.*")) {
            readUri(written);
        } else {
            readPairs(written.strip());
        }
        if (!get("host").matches("[\\w.:\\[\\]-]+") || !get("port").matches("\\d{1,5}")) {
            throw SluiceException.usage(
                    "The catalog's address needs one host name and one port number. Unix sockets and lists of hosts are not supported");
        }
    }

    private void readPairs(String text) {
        Matcher pair = PAIR.matcher(text);
        for (int end = 0; end < text.length(); end = pair.end()) {
            if (!pair.find()) {
                throw malformed();
            }
            put(
                    pair.group(1),
                    Objects.requireNonNullElse(pair.group(2), pair.group(3)).replaceAll("\\\\(.)", "$1"));
        }
    }

    private void readUri(String text) {
        Matcher uri = URI.matcher(text);
        if (!uri.matches()) {
            throw malformed();
        }
        List<String> names = List.of("user", "password", "host", "port", "dbname");
        for (int i = 0; i < names.size(); i++) {
            put(names.get(i), decode(uri.group(i + 1)));
        }
        for (String pair :
                uri.group(6) == null ? List.<String>of() : List.of(uri.group(6).split("&"))) {
            int equals = pair.indexOf('=');
            if (equals < 0) {
                throw malformed();
            }
            put(pair.substring(0, equals), decode(pair.substring(equals + 1)));
        }
    }

    private static @Nullable String decode(@Nullable String text) {
        try {
            return text == null ? null : URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static SluiceException malformed() {
        return SluiceException.usage(
                "The catalog's address cannot be read. Write 'ducklake:postgres:host=db dbname=lake user=me', with single quotes"
                        + " around a value that holds a space, or a postgresql:// URI with special characters percent-encoded");
    }

    private void put(String name, @Nullable String value) {
        if (!KEYWORDS.containsKey(name)) {
            // It is not named, since it may be the rest of a password that lacks its quotes.
            throw SluiceException.usage("The catalog's address has a keyword that is not supported. These are: "
                    + String.join(", ", new TreeSet<>(KEYWORDS.keySet())));
        }
        if (value != null && !value.isEmpty()) {
            settings.put(name, value);
        }
    }

    private String get(String name) {
        return requireNonNull(settings.get(name));
    }

    String database() {
        return settings.getOrDefault("dbname", get("user"));
    }

    String description() {
        return "PostgreSQL database " + database() + " at " + server();
    }

    private String server() {
        String host = get("host");
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + get("port");
    }

    String url() {
        return "jdbc:postgresql://" + server() + "/" + URLEncoder.encode(database(), StandardCharsets.UTF_8);
    }

    Properties properties() {
        Properties properties = new Properties();
        KEYWORDS.forEach((name, keyword) -> {
            if (!keyword.property().isEmpty() && settings.containsKey(name)) {
                properties.setProperty(keyword.property(), get(name));
            }
        });
        return properties;
    }
}
