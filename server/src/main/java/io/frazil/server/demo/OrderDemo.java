package io.frazil.server.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.io.Resources;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.login.User;
import io.frazil.core.option.Secret;
import io.frazil.core.session.CopyInput;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.Session;
import io.frazil.core.session.SessionFactory;
import io.frazil.core.session.SessionListener;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.serialization.StringSerializer;

/** Creates the demo's source, views and sink, and sends a hundred orders a second. */
public final class OrderDemo implements Closeable {
    private static final List<String> REGIONS = List.of("europe", "americas", "asia", "africa", "oceania");
    private static final long PERIOD_MILLIS = 10;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Random random = new Random();
    private final KafkaProducer<String, String> producer;
    private final Future<?> sending;
    private long nextId = 1;

    private OrderDemo(Map<String, Object> settings) {
        producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        sending = timer.scheduleWithFixedDelay(this::sendOrder, 0, PERIOD_MILLIS, MILLISECONDS);
    }

    /** {@code password} is the administrator's, if the server has one. */
    public static OrderDemo start(SessionFactory sessions, String bootstrap, Optional<Secret> password)
            throws IOException {
        String script = Resources.toString(Resources.getResource(OrderDemo.class, "orders.sql"), UTF_8);
        try (Session session = sessions.open(User.ADMINISTRATOR, Map.of(), new Unheard())) {
            for (ParsedStatement statement : session.parse(script)) {
                session.execute(session.prepare(statement, List.of()), List.of(), true);
            }
        }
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
        return new OrderDemo(settings);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A generated order that is lost is not missed.
    private void sendOrder() {
        // Squaring makes the first regions busier, and small orders more common.
        String region = REGIONS.get((int) (Math.pow(random.nextDouble(), 2) * REGIONS.size()));
        long cents = 500 + (long) (Math.pow(random.nextDouble(), 2) * 25_000);
        String order = JsonNodeFactory.instance
                .objectNode()
                .put("id", nextId++)
                .put("region", region)
                .put("amount", BigDecimal.valueOf(cents, 2))
                .put("order_time", Instant.now().toString())
                .toString();
        producer.send(new ProducerRecord<>("orders", region, order));
    }

    @Override
    public void close() {
        sending.cancel(false);
        timer.shutdown();
        producer.close(Duration.ofSeconds(1));
    }

    private static final class Unheard implements SessionListener {
        @Override
        public int processId() {
            return 0;
        }

        @Override
        public void notice(Notice notice) {}

        @Override
        public void settingChanged(String name, String value) {}

        @Override
        public BatchCursor receive(CopyInput input, BufferAllocator allocator, Runnable checkCancelled) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void addPreparedStatement(String name, PreparedStatement statement) {
            throw new UnsupportedOperationException();
        }

        @Override
        public PreparedStatement preparedStatement(String name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void preparedStatementsDropped() {}

        @Override
        public boolean dropPreparedStatement(String name) {
            return false;
        }

        @Override
        public void disconnect(SqlException reason) {}
    }
}
