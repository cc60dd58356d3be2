package io.frazil.server.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.io.Resources;
import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.login.User;
import io.frazil.core.option.Secret;
import io.frazil.core.session.NoClient;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.core.session.SessionFactory;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the demo's source, views and sink, and sends it orders. */
public final class OrderDemo implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(OrderDemo.class);
    private static final long PERIOD_MILLIS = 100;
    private static final String LAST_ORDER =
            "SELECT coalesce(max(id), 0), coalesce(max(order_time), to_timestamp(0)) FROM orders_to_iceberg";

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final KafkaProducer<String, String> producer;
    private final Orders orders;

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
    private OrderDemo(Map<String, Object> settings, Orders orders) {
        this.orders = orders;
        producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        timer.scheduleWithFixedDelay(this::sendDue, 0, PERIOD_MILLIS, MILLISECONDS);
    }

    /** {@code password} is the administrator's, if the server has one. */
    public static OrderDemo start(SessionFactory sessions, String bootstrap, Optional<Secret> password)
            throws IOException {
        String script = Resources.toString(Resources.getResource(OrderDemo.class, "orders.sql"), UTF_8);
        try (Session session = sessions.open(User.ADMINISTRATOR, Map.of(), new NoClient())) {
            session.parse(script).forEach(statement -> execute(session, statement));
            return new OrderDemo(producerSettings(bootstrap, password), nextOrders(session));
        }
    }

    private static Result execute(Session session, ParsedStatement statement) {
        return session.execute(session.prepare(statement, List.of()), List.of(), true);
    }

    private static Orders nextOrders(Session session) {
        try (BatchCursor cursor =
                ((Result.Rows) execute(session, session.parse(LAST_ORDER).get(0))).cursor()) {
            Batch last = requireNonNull(cursor.next());
            while (last.isEmpty()) {
                last = requireNonNull(cursor.next());
            }
            return new Orders(
                    last.column(0).getLong(0), Instant.EPOCH.plus(last.column(1).getLong(0), ChronoUnit.MICROS));
        }
    }

    private static Map<String, Object> producerSettings(String bootstrap, Optional<Secret> password) {
        Map<String, Object> settings = new HashMap<>(Map.of(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrap));
        password.map(Secret::reveal).ifPresent(text -> {
            String quoted = text.replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r");
            settings.put(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "SASL_PLAINTEXT");
            settings.put(SaslConfigs.SASL_MECHANISM, "PLAIN");
            settings.put(
                    SaslConfigs.SASL_JAAS_CONFIG,
                    PlainLoginModule.class.getName() + " required username=\"frazil\" password=\"" + quoted + "\";");
        });
        return settings;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A generated order that is lost is not missed.
    private void sendDue() {
        Instant now = Instant.now();
        for (Orders.Order order = orders.next(now); order != null && !timer.isShutdown(); order = orders.next(now)) {
            producer.send(new ProducerRecord<>("orders", order.region(), order.json()));
        }
        if (orders.haveEnded()) {
            LOG.info("the demo has made all of its {} orders; the server goes on", Orders.MOST);
            timer.shutdown();
        }
    }

    @Override
    public void close() {
        timer.shutdown();
        producer.close(Duration.ofSeconds(1));
    }
}
