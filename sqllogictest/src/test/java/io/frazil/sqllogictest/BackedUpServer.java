package io.frazil.sqllogictest;

import io.frazil.core.option.Vault;
import io.frazil.engine.EngineOptions;
import io.frazil.engine.StoppedFolder;
import io.frazil.engine.backup.BackupPlace;
import io.frazil.engine.backup.Finding;
import io.frazil.engine.backup.FolderImage;
import io.frazil.iceberg.files.StoreFolder;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import io.frazil.server.Ports;
import io.frazil.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A server in this process that can be backed up, and give way to one that is restored. */
final class BackedUpServer implements AutoCloseable {
    private final Path home;
    private Path folder;
    private int folders;
    private Server server;
    private Client sql;

    BackedUpServer(Path home) throws IOException, SQLException {
        this.home = home;
        folder = home.resolve("data");
        start();
    }

    Client sql() {
        return sql;
    }

    Client connect() throws SQLException {
        return FrazilProcess.connect(Integer.toString(server.postgresPort()));
    }

    Path folder() {
        return folder;
    }

    String bootstrap() {
        return "127.0.0.1:" + server.kafkaPort();
    }

    /** Sends the records with these ids, in turn to each of the topic's partitions. */
    static void produce(String bootstrap, String topic, int from, int to) {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", bootstrap), new StringSerializer(), new StringSerializer())) {
            int partitions = producer.partitionsFor(topic).size();
            for (int id = from; id < to; id++) {
                var unused = producer.send(new ProducerRecord<>(topic, id % partitions, null, "{\"id\":" + id + "}"));
            }
        }
    }

    /** The image is read only after {@code meanwhile}, as it would be by a slow backup. */
    void backUp(String name, String... meanwhile) throws IOException, SQLException {
        try (FolderImage image = server.engine().takeImage()) {
            sql.run(meanwhile);
            place(name).write(image::writeTo, Instant.now());
        }
    }

    /** Goes on in a new folder, and returns what the restore said. */
    String restore(String name, String... sinksToStop) throws IOException, SQLException {
        folder = home.resolve("data-" + ++folders);
        return restore(name, false, Set.of(sinksToStop));
    }

    /** Goes on in the same folder, with its warehouse. */
    String restoreInPlace(String name) throws IOException, SQLException {
        return restore(name, true, Set.of());
    }

    private String restore(String name, boolean replaces, Set<String> sinksToStop) throws IOException, SQLException {
        close();
        String said = new StoppedFolder(options())
                .restore(place(name), replaces, sinksToStop, new Vault()).stream()
                        .map(Finding::text)
                        .collect(Collectors.joining("\n"));
        start();
        return said;
    }

    void start() throws IOException, SQLException {
        server = Server.start(options(), Ports.anyFree());
        sql = connect();
    }

    private EngineOptions options() {
        return EngineOptions.of(folder, 128 << 20, Throwable::printStackTrace);
    }

    private BackupPlace place(String name) {
        return new BackupPlace(StoreFolder.local(home.resolve(name), new Storage(new LocalDisk(), failure -> {})));
    }

    @Override
    public void close() throws IOException, SQLException {
        sql.close();
        server.close();
    }
}
