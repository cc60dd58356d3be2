package io.frazil.sqllogictest;

import io.frazil.core.option.Vault;
import io.frazil.engine.EngineOptions;
import io.frazil.server.Ports;
import io.frazil.server.Security;
import io.frazil.server.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.common.serialization.StringSerializer;

/** A server in this process and on loopback, which may have a password or TLS. */
record GuardedServer(Server server, SteppedClock clock) implements AutoCloseable {
    static final String PASSWORD = "open sesame";

    static GuardedServer start(Path folder, Security security) throws IOException {
        SteppedClock clock = new SteppedClock();
        EngineOptions options = EngineOptions.of(folder, 128 << 20, Throwable::printStackTrace);
        return new GuardedServer(Server.start(options.withClock(clock), Ports.anyFree(), security, new Vault()), clock);
    }

    static GuardedServer withPassword(Path folder) throws IOException {
        return start(folder, Security.DEFAULT.withPassword(PASSWORD));
    }

    Client administrator() throws SQLException {
        return connect("frazil", PASSWORD);
    }

    Client connect(String user, String password) throws SQLException {
        return connect(user, password, "");
    }

    Client connect(String user, String password, String parameters) throws SQLException {
        Properties login = new Properties();
        login.setProperty("user", user);
        login.setProperty("password", password);
        return new Client(DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + server.postgresPort() + "/frazil?" + parameters, login));
    }

    String bootstrap() {
        return "127.0.0.1:" + server.kafkaPort();
    }

    /** The settings of a Kafka client that logs in. */
    Map<String, Object> kafka(String mechanism, String user, String password) {
        Class<?> module = mechanism.equals("PLAIN") ? PlainLoginModule.class : ScramLoginModule.class;
        return Map.of(
                "bootstrap.servers",
                bootstrap(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                mechanism,
                "sasl.jaas.config",
                "%s required username=\"%s\" password=\"%s\";".formatted(module.getName(), user, password));
    }

    void produce(String topic, String value) throws Exception {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                kafka("PLAIN", "frazil", PASSWORD), new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(topic, value)).get();
        }
    }

    /** Sends bytes to one of the server's ports, and gives all that comes back until the server hangs up. */
    byte[] exchange(int port, byte[] request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(20_000);
            socket.getOutputStream().write(request);
            return socket.getInputStream().readAllBytes();
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
