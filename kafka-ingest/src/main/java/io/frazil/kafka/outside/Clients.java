package io.frazil.kafka.outside;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** Makes Kafka clients that join no group, create no topic, send no telemetry and leave nothing in JMX. */
final class Clients {
    static final Duration TIMEOUT = Duration.ofSeconds(8);

    private Clients() {}

    static Admin admin(String servers) {
        String id = newClientId();
        Admin admin = Admin.create(settings(servers, id));
        hideFromJmx("kafka.admin.client", id);
        return admin;
    }

    static Fetcher fetcher(String servers) {
        return new Fetcher(new AdminClientConfig(settings(servers, newClientId())));
    }

    private static Map<String, Object> settings(String servers, String clientId) {
        Map<String, Object> settings = new HashMap<>();
        settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
        settings.put(CommonClientConfigs.CLIENT_ID_CONFIG, clientId);
        settings.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, List.of());
        settings.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        settings.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        settings.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        return settings;
    }

    private static String newClientId() {
        return "frazil-" + UUID.randomUUID();
    }

    /** A client registers one bean whatever its settings say. */
    private static void hideFromJmx(String domain, String clientId) {
        AppInfoParser.unregisterAppInfo(domain, clientId, null);
    }
}
