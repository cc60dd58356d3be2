package io.frazil.kafka.outside;

import static io.frazil.kafka.Sources.awaitFlush;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.type.SqlType;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.RealBroker;
import io.frazil.kafka.Sources;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Apache Kafka with one port for SASL over TLS, and one for TLS with client certificates. */
@Tag("full")
@Timeout(180)
class SecuredBrokerTest {
    private static final String STORE_PASSWORD = "store-password";

    /** It would end the value, and add an option, if it were written into JAAS text. */
    private static final String ODD_PASSWORD = "a\" tokenauth=\"true\"; \\ é";

    private static RealBroker broker;
    private static int saslPort;
    private static int tlsPort;
    private static Path certificate;
    private static String key;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBroker(@TempDir Path brokerFolder) throws Exception {
        makeCertificate(brokerFolder);
        saslPort = RealBroker.freePort();
        tlsPort = RealBroker.freePort();
        broker = new RealBroker(
                brokerFolder,
                "listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d,SASL_SSL://127.0.0.1:" + saslPort
                        + ",SSL://127.0.0.1:" + tlsPort + """

                        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL,SSL:SSL
                        ssl.keystore.type=PKCS12
                        ssl.keystore.location=keys.p12
                        ssl.keystore.password=store-password
                        ssl.truststore.type=PEM
                        ssl.truststore.location=certificate.pem
                        listener.name.ssl.ssl.client.auth=required
                        sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512
                        listener.name.sasl_ssl.plain.sasl.jaas.config=\
                        org.apache.kafka.common.security.plain.PlainLoginModule required user_ann="sesame";
                        listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=\
                        org.apache.kafka.common.security.scram.ScramLoginModule required;
                        """);
        Map<String, Object> open = Map.of("bootstrap.servers", broker.bootstrapServers());
        try (Admin admin = Admin.create(open);
                KafkaProducer<String, String> producer =
                        new KafkaProducer<>(open, new StringSerializer(), new StringSerializer())) {
            ScramCredentialInfo scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion("bob", scram, ODD_PASSWORD)))
                    .all()
                    .get();
            admin.createTopics(List.of(new NewTopic("events", 1, (short) 1)))
                    .all()
                    .get();
            // Large enough to arrive in many TLS records.
            producer.send(new ProducerRecord<>("events", "{\"id\":7}" + " ".repeat(200_000)))
                    .get();
        }
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @Test
    void plainLogsIn() {
        assertReads(sasl("PLAIN", "ann", "sesame", "ssl.ca.location", certificate.toString()));
    }

    @Test
    void scramLogsInWithAnyPassword() throws Exception {
        assertReads(sasl("scram-sha-512", "bob", ODD_PASSWORD, "ssl.ca.pem", Files.readString(certificate)));
    }

    @Test
    void aClientCertificateLogsIn() {
        String file = certificate.toString();
        assertReads(define(
                tlsPort,
                "security.protocol",
                "SSL",
                "ssl.ca.location",
                file,
                "ssl.certificate.location",
                file,
                "ssl.key.pem",
                key));
    }

    @Test
    void aWrongPasswordIsNamedButNotShown() {
        assertThatThrownBy(() ->
                        OutsideFeed.locate(sasl("PLAIN", "ann", "barley", "ssl.ca.location", certificate.toString())))
                .hasMessageStartingWith("could not log in to Kafka at")
                .hasMessageNotContaining("barley");
    }

    @Test
    void aCertificateThatIsNotTrustedIsRefused() {
        assertThatThrownBy(() -> OutsideFeed.locate(sasl("PLAIN", "ann", "sesame", "client.id", "distrustful")))
                .hasMessageStartingWith("TLS with Kafka at");
    }

    private void assertReads(SourceDefinition source) {
        try (Feed feed =
                OutsideFeed.start(new ControlledDisk().storage(), folder, source, OutsideFeed.locate(source))) {
            assertThat(Sources.read(feed, source, 0, 0, awaitFlush(feed).offset(0), 0))
                    .containsExactly("7");
        }
    }

    private static SourceDefinition sasl(String mechanism, String user, String password, String option, String value) {
        return define(
                saslPort,
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                mechanism,
                "sasl.username",
                user,
                "sasl.password",
                password,
                option,
                value);
    }

    private static SourceDefinition define(int port, String... properties) {
        List<String> options = new ArrayList<>(List.of("properties.bootstrap.server", "127.0.0.1:" + port));
        for (int i = 0; i < properties.length; i += 2) {
            options.addAll(List.of("properties." + properties[i], properties[i + 1]));
        }
        return Sources.define(
                List.of(SourceColumn.declared("id", SqlType.INT4, false)), options.toArray(String[]::new));
    }

    private static void makeCertificate(Path brokerFolder) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(("-genkeypair -alias broker -keyalg EC -dname CN=broker -ext SAN=ip:127.0.0.1"
                        + " -keystore keys.p12 -storepass " + STORE_PASSWORD)
                .split(" ")));
        Process keytool =
                new ProcessBuilder(command).directory(brokerFolder.toFile()).start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(brokerFolder.resolve("keys.p12").toFile(), STORE_PASSWORD.toCharArray());
        certificate = Files.writeString(
                brokerFolder.resolve("certificate.pem"),
                pem("CERTIFICATE", store.getCertificate("broker").getEncoded()));
        key = pem(
                "PRIVATE KEY",
                store.getKey("broker", STORE_PASSWORD.toCharArray()).getEncoded());
    }

    private static String pem(String label, byte[] content) {
        return "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                + label + "-----\n";
    }
}
