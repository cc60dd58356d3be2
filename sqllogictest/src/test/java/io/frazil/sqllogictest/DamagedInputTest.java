package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.server.Security;
import io.frazil.sqllogictest.PgSocket.Message;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever a port is sent, there is no internal error, no stack trace in the log and no leaked buffer, and the server
 * still serves. {@code -Dfrazil.damage.seeds=N} runs more seeds, and {@code -Dfrazil.damage.first=N} starts at another.
 * SQL runs as a user that may name no file and no host.
 */
class DamagedInputTest {
    private static final long FIRST_SEED = Long.getLong("frazil.damage.first", 0);
    private static final long SEEDS = Long.getLong("frazil.damage.seeds", 1);
    private static final Set<ApiKeys> MAY_WAIT = Set.of(ApiKeys.FETCH, ApiKeys.JOIN_GROUP, ApiKeys.SYNC_GROUP);
    private static final int MOST_STEPS = 40;
    private static final int WAIT_MILLIS = 30_000;
    private static final int GLANCE_MILLIS = 20;

    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardError = System.err;
    private final ResourceLeakDetector.Level leakLevel = ResourceLeakDetector.getLevel();
    private final List<String> faults = new ArrayList<>();
    private GuardedServer server;
    private Client admin;
    private int port;
    private long seed;

    private interface Round {
        void run(Damage damage) throws Exception;
    }

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        System.setErr(new PrintStream(log, true, UTF_8));
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        server = GuardedServer.start(folder, Security.DEFAULT);
        port = server.server().postgresPort();
        admin = server.connect("frazil", "");
        admin.run("CREATE USER tester");
    }

    @AfterEach
    void stop() throws Exception {
        // Closing the server throws if an Arrow buffer is left.
        try (GuardedServer closed = server;
                Client client = admin) {
            client.run("CREATE SCHEMA last", "CREATE TABLE last.t AS SELECT 1 AS a", "CHECKPOINT");
            assertThat(client.row("TABLE last.t")).isEqualTo("1");
        } finally {
            // Netty reports the buffers that were collected unreleased when it makes the next.
            System.gc();
            ByteBufAllocator.DEFAULT.buffer().release();
            ResourceLeakDetector.setLevel(leakLevel);
            System.setErr(standardError);
        }
        noteLog("the end");
        assertThat(faults).isEmpty();
    }

    @Test
    void statements() throws Exception {
        List<Path> scripts;
        try (Stream<Path> files = Files.walk(Path.of("src/test/slt"))) {
            scripts = files.filter(Files::isRegularFile).sorted().toList();
        }
        forEachSeed(damage -> {
            List<String> script = Script.read(scripts.get((int) (seed % scripts.size()))).steps().stream()
                    .filter(Step::isSql)
                    .map(Step::sql)
                    .filter(sql -> !sql.matches("(?is)\\s*|.*(statement_timeout|PASSWORD).*"))
                    .limit(SEEDS > scripts.size() ? Long.MAX_VALUE : MOST_STEPS)
                    .toList();
            PgSocket client = PgSocket.as("tester", port);
            for (String sql : script) {
                for (int i = 0; i <= 3; i++) {
                    String sent = i < 3 ? "ROLLBACK; BEGIN; " + damage.ofSql(sql, damage.pick(script)) : sql;
                    note(sent, client.query(sent).toString());
                    client = client.isOpen() ? client : PgSocket.as("tester", port);
                    note(sent, client.query("ROLLBACK").toString());
                }
            }
            client.close();
        });
    }

    @Test
    void functionArguments() throws Exception {
        List<String> functions = admin.rows("SELECT proname || ',' || oidvectortypes(proargtypes) FROM pg_proc"
                + " WHERE prokind = 'f' AND proname ~ '^[a-z]' AND proname !~ 'sleep|backend' ORDER BY 1");
        forEachSeed(damage -> {
            try (PgSocket client = PgSocket.as("tester", port)) {
                for (int i = 0; i < 150; i++) {
                    List<String> parts = List.of(damage.pick(functions).split(", ?"));
                    String call = parts.stream()
                            .skip(1)
                            .map(damage::extreme)
                            .collect(joining(", ", "SELECT \"" + parts.get(0) + "\"(", ") LIMIT 3"));
                    note(call, client.query(call).toString());
                }
            }
        });
    }

    @Test
    void postgresMessages() throws Exception {
        List<List<Message>> conversations = conversations();
        forEachSeed(damage -> {
            for (int i = 0; i < 100; i++) {
                List<Message> messages = new ArrayList<>(List.of(Message.startup("tester")));
                messages.addAll(damage.pick(conversations));
                int at = damage.oneIn(2) ? 2 : damage.random().nextInt(messages.size());
                Message chosen = messages.get(at);
                char type = damage.oneIn(10) ? damage.pick(messages).type() : chosen.type();
                messages.set(at, new Message(type, damage.of(chosen.body())));
                messages.addAll(List.of(Message.of('f', "no more"), Message.of('S'), Message.of('X')));
                Bytes sent = new Bytes();
                messages.forEach(message -> sent.append(message.bytes()));
                // With a wrong length, the server may rightly wait for more.
                boolean keepsFrames = type != 0 && chosen.type() != 0 && !damage.oneIn(10);
                byte[] reply = exchange(port, keepsFrames ? sent.toArray() : damage.of(sent.toArray()), keepsFrames);
                note(messages, new String(reply, UTF_8));
            }
        });
    }

    private List<List<Message>> conversations() throws IOException {
        List<List<Message>> all = new ArrayList<>();
        List<String> values = List.of(
                "1::int2",
                "1.5::float8",
                "-12345.678::numeric",
                "'é'::text",
                "true",
                "DATE '2026-01-31'",
                "TIME '12:00'",
                "now()",
                "INTERVAL '1 mon 2 days'",
                "'{\"a\": [1]}'::jsonb",
                "ARRAY[1, NULL]",
                "ARRAY['a', 'b']",
                "ARRAY[1.5]",
                "'\\x01'::bytea",
                "md5('')::uuid");
        try (PgSocket client = PgSocket.as("tester", port)) {
            client.query("SET statement_timeout = 0");
            for (String value : values) {
                for (short format = 0; format < 2; format++) {
                    Message row = client.send(List.of(
                                    Message.of('P', "", "SELECT " + value, (short) 0),
                                    Message.of('B', "", "", 0, (short) 1, format),
                                    Message.of('E', "", 0),
                                    Message.of('S')))
                            .get(2);
                    assertThat(row.type()).isEqualTo('D');
                    all.add(List.of(
                            Message.of('P', "s", "SELECT coalesce($1, " + value + ")", (short) 1, 0),
                            Message.of('B', "p", "s", (short) 1, format, row.body(), (short) 1, (short) (1 - format)),
                            Message.of('D', 'P', "p"),
                            Message.of('E', "p", 1),
                            Message.of('C', 'S', "s")));
                }
            }
            String table = "CREATE TEMP TABLE t AS SELECT "
                    + String.join(" AS \"%d\", ", values)
                            .formatted(
                                    LongStream.range(0, values.size()).boxed().toArray())
                    + "; ";
            for (String format : List.of("text", "csv", "binary")) {
                Bytes data = new Bytes();
                List<Message> replies = client.query(table + "COPY t TO STDOUT (FORMAT " + format + "); DROP TABLE t");
                assertThat(PgSocket.errors(replies)).isEmpty();
                replies.stream().filter(reply -> reply.type() == 'd').forEach(reply -> data.append(reply.body()));

                all.add(List.of(
                        Message.of('Q', table + "COPY t FROM STDIN (FORMAT " + format + "); TABLE t"),
                        new Message('d', data.toArray()),
                        Message.of('c')));
            }
        }
        return all;
    }

    @Test
    void kafkaRequests() throws Exception {
        RequestHeader asking = new RequestHeader(ApiKeys.API_VERSIONS, (short) 0, "test", 1);
        ByteBuffer ask =
                RequestUtils.serialize(asking.data(), asking.headerVersion(), new ApiVersionsRequestData(), (short) 0);
        ApiVersionsResponse offer =
                (ApiVersionsResponse) AbstractResponse.parseResponse(call(Utils.toArray(ask), true), asking);
        forEachSeed(damage -> {
            String name = "events" + seed;
            admin.run(
                    "CREATE SOURCE events (id int) WITH (connector = 'kafka', topic = '" + name
                            + "') FORMAT PLAIN ENCODE JSON",
                    "CREATE MATERIALIZED VIEW total AS SELECT sum(id) FROM events");
            RandomRequests requests = new RandomRequests(
                    damage,
                    name,
                    server.server().engine().topics().find(name).orElseThrow().id());
            for (ApiVersion offered : offer.data().apiKeys()) {
                ApiKeys key = ApiKeys.forId(offered.apiKey());
                for (int i = 0; i < (key == ApiKeys.PRODUCE ? 60 : 6); i++) {
                    short version = (short) damage.random()
                            .nextInt(Math.max(offered.minVersion(), key.oldestVersion()), offered.maxVersion() + 1);
                    send(key, version, requests.next(key, version), damage);
                }
            }
            admin.run("FLUSH", "TABLE total", "TABLE events", "DROP SOURCE events CASCADE");
            for (String topic : admin.rows("SHOW TOPICS")) {
                admin.run("DROP TOPIC \"" + topic + "\"");
            }
        });
    }

    private void send(ApiKeys key, short version, byte[] whole, Damage damage) throws IOException {
        boolean isWhole = !damage.oneIn(3);
        byte[] sent = isWhole ? whole : damage.of(whole);
        ByteBuffer response = call(sent, isWhole && !MAY_WAIT.contains(key));
        String request = key + " " + version + " " + new String(sent, ISO_8859_1).replaceAll("[^ -~]", ".");
        note(request, "");
        if (isWhole && response.hasRemaining()) {
            AbstractResponse parsed =
                    AbstractResponse.parseResponse(response, new RequestHeader(key, version, "test", 1));
            if (parsed.data().toString().matches("(?s).*rrorCode=-1\\b.*")) {
                fault(request + " gave " + parsed);
            }
        }
    }

    /** Gives the response without its length, or nothing if the server hung up. */
    private ByteBuffer call(byte[] request, boolean mustEnd) throws IOException {
        byte[] reply = exchange(
                server.server().kafkaPort(),
                new Bytes().appendInt(request.length).append(request).toArray(),
                mustEnd);
        return ByteBuffer.wrap(reply).position(Math.min(Integer.BYTES, reply.length));
    }

    @Test
    void httpRequests() throws Exception {
        String head = " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";
        List<String> requests = List.of(
                "GET /v1/namespaces?parent=a%1Fb" + head + "Authorization: Basic dGVzdGVyOg==\r\n\r\n",
                "GET /v1/namespaces/public/tables/a%2Fb" + head + "Authorization: Bearer 10~9~ZnJh~x\r\n\r\n",
                "GET /healthz" + head + "Origin: http://localhost\r\n\r\n",
                "POST /v1/oauth/tokens" + head + "Content-Length: 34\r\n\r\nclient_id=tester&client_secret=%41");
        forEachSeed(damage -> {
            for (int i = 0; i < 50; i++) {
                byte[] sent = damage.of(damage.pick(requests).getBytes(UTF_8));
                note(
                        new String(sent, UTF_8),
                        new String(exchange(server.server().httpPort(), sent, false), UTF_8));
            }
        });
    }

    private void forEachSeed(Round round) throws Exception {
        for (seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            admin.run(
                    "DROP OWNED BY tester CASCADE",
                    "GRANT CREATE ON SCHEMA public TO tester",
                    "GRANT CREATE ON DATABASE frazil TO tester");

            round.run(new Damage(new Random(new Random(seed).nextLong())));
        }
    }

    /** Sends bytes on a new connection, and gives what comes back until the server hangs up. */
    private byte[] exchange(int to, byte[] sent, boolean mustEnd) throws IOException {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), to)) {
            socket.setSoTimeout(mustEnd ? WAIT_MILLIS : GLANCE_MILLIS);
            socket.getOutputStream().write(sent);
            if (to != port) {
                socket.shutdownOutput();
            }
            socket.getInputStream().transferTo(reply);
        } catch (SocketTimeoutException e) {
            if (mustEnd) {
                fault("no answer to " + new String(sent, UTF_8));
            }
        } catch (SocketException hungUp) {
            // The server closed the connection without reading all of it.
        }
        return reply.toByteArray();
    }

    private void note(Object input, String reply) {
        if (reply.contains("CXX000") || reply.startsWith("HTTP/1.1 500")) {
            fault(input + " gave " + reply);
        }
        noteLog(input);
    }

    /** A long run shows each as it comes. */
    private void fault(String what) {
        faults.add("seed " + seed + ": " + what);
        standardError.println(faults.get(faults.size() - 1));
    }

    private void noteLog(Object input) {
        String logged;
        synchronized (log) {
            logged = log.toString(UTF_8);
            log.reset();
        }
        if (logged.contains("\tat ") || logged.contains("LEAK")) {
            fault("by " + input + " the log had "
                    + String.join("\n", logged.lines().limit(8).toList()));
        }
    }
}
