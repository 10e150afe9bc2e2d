package dev.sluice.metrics;

import dev.sluice.error.SluiceException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.micrometer.registry.otlp.OtlpConfig;
import io.micrometer.registry.otlp.OtlpMeterRegistry;
import io.micrometer.registry.otlp.OtlpMetricsSender;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has Micrometer encode the measures, and posts them. Each push tells its HTTP status. */
final class Pushes {
    private static final String OTLP_PATH = "/v1/metrics";

    private Pushes() {}

    /** A POST replaces only the metrics that it names, so the time of the last success outlives a failure. */
    static int toPushgateway(String url, String job, Optional<String> shard, List<Measure> measures)
            throws IOException {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        register(measures, registry);
        String name = Base64.getUrlEncoder().encodeToString(job.getBytes(StandardCharsets.UTF_8));
        return post(
                base(url) + "/metrics/job@base64/" + name
                        + shard.map(index -> "/shard/" + index).orElse(""),
                Map.of("Content-Type", "text/plain; version=0.0.4; charset=utf-8"),
                registry.scrape().getBytes(StandardCharsets.UTF_8));
    }

    static int toOtlp(String url, String job, Optional<String> shard, List<Measure> measures) throws IOException {
        // The registry would log a failed request by itself, with its URL, and at a time when the summary may be out.
        List<OtlpMetricsSender.Request> requests = new ArrayList<>();
        OtlpMeterRegistry registry = OtlpMeterRegistry.builder(new OtlpSettings(job, shard))
                .metricsSender(requests::add)
                .build();
        register(measures, registry);
        registry.close();
        OtlpMetricsSender.Request request = requests.getLast();
        Map<String, String> headers = new HashMap<>(request.getHeaders());
        headers.put("Content-Type", "application/x-protobuf");
        return post(
                base(url).endsWith(OTLP_PATH) ? base(url) : base(url) + OTLP_PATH, headers, request.getMetricsData());
    }

    /** Headers and further attributes come from OpenTelemetry's variables. */
    private record OtlpSettings(String job, Optional<String> shard) implements OtlpConfig {
        @Override
        public @Nullable String get(String key) {
            return null;
        }

        @Override
        public Map<String, String> resourceAttributes() {
            Map<String, String> attributes = new HashMap<>(OtlpConfig.super.resourceAttributes());
            attributes.putIfAbsent("service.name", job);
            attributes.put("sluice.job", job);
            shard.ifPresent(index -> attributes.put("sluice.shard", index));
            return attributes;
        }
    }

    private static void register(List<Measure> measures, MeterRegistry registry) {
        for (Measure measure : measures) {
            Gauge.builder("sluice." + measure.name(), measure::value)
                    .baseUnit(measure.unit() == Measure.Unit.COUNT ? null : measure.unit().base)
                    .description(measure.description())
                    .register(registry);
        }
    }

    private static String base(String url) {
        if (!url.matches("(?i)https?://.+")) {
            throw SluiceException.usage("its URL must start with http:// or https://");
        }
        return url.replaceFirst("/$", "");
    }

    private static int post(String url, Map<String, String> headers, byte[] body) throws IOException {
        URI uri = URI.create(url);
        HttpURLConnection request = (HttpURLConnection) uri.toURL().openConnection();
        headers.forEach(request::setRequestProperty);
        if (uri.getUserInfo() != null) {
            request.setRequestProperty(
                    "Authorization",
                    "Basic "
                            + Base64.getEncoder()
                                    .encodeToString(uri.getUserInfo().getBytes(StandardCharsets.UTF_8)));
        }
        request.setInstanceFollowRedirects(false);
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
            out.write(body);
        }
        return request.getResponseCode();
    }
}
