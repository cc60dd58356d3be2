package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.server.Security;
import io.frazil.sqllogictest.PgSocket.Message;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientLimitsTest {
    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void whatOneClientKeepsOrSendsIsBounded() throws Exception {
        try (GuardedServer server = GuardedServer.start(folder, Security.DEFAULT);
                PgSocket client = PgSocket.as("frazil", server.server().postgresPort())) {
            assertThat(repeat(client, 10_000, i -> Message.of('P', "s" + i, "", (short) 0)))
                    .isEmpty();
            assertRefused(client.query("PREPARE more AS SELECT 1"), "10000 prepared statements");
            assertThat(PgSocket.errors(client.query("DEALLOCATE ALL; PREPARE more AS SELECT $1::text")))
                    .isEmpty();

            byte[] none = {};
            IntFunction<Message> bind = i -> Message.of('B', "p" + i, "more", (short) 0, (short) 1, 0, none, (short) 0);
            assertThat(repeat(client, 1001, bind)).singleElement().asString().contains("54000", "1000 portals");
            assertThat(repeat(client, 1000, bind)).isEmpty();

            byte[] large = "x".repeat(22 << 20).getBytes(UTF_8);
            assertThat(repeat(
                            client,
                            3,
                            i -> Message.of(
                                    'B', "p" + i, "more", (short) 0, (short) 1, large.length, large, (short) 0)))
                    .singleElement()
                    .asString()
                    .contains("54000", "64 MB of portals");

            client.query("BEGIN");
            for (int i = 0; i < 1000; i++) {
                assertThat(PgSocket.errors(client.query("DECLARE c" + i + " CURSOR FOR SELECT 1")))
                        .isEmpty();
            }
            assertRefused(client.query("DECLARE more CURSOR FOR SELECT 1"), "1000 cursors");

            assertThat(server.exchange(server.server().kafkaPort(), produceToPartitionZero(200_000)))
                    .isEmpty();
            try (Socket socket =
                    new Socket(InetAddress.getLoopbackAddress(), server.server().kafkaPort())) {
                socket.getOutputStream().write(produceToPartitionZero(2));
                socket.shutdownOutput();
                byte[] reply = socket.getInputStream().readAllBytes();
                RequestHeader header = new RequestHeader(ApiKeys.PRODUCE, (short) 3, "", 1);
                assertThat(AbstractResponse.parseResponse(ByteBuffer.wrap(reply).position(Integer.BYTES), header)
                                .errorCounts())
                        .containsOnlyKeys(Errors.UNKNOWN_TOPIC_OR_PARTITION, Errors.INVALID_REQUEST);
            }
        }
    }

    /** A Produce request of version 3, without any records. */
    private static byte[] produceToPartitionZero(int count) {
        Bytes request = new Bytes().appendShort(0).appendShort(3).appendInt(1).appendShort(-1);
        request.appendShort(-1)
                .appendShort(1)
                .appendInt(0)
                .appendInt(1)
                .appendShort(1)
                .appendByte('t')
                .appendInt(count);
        for (int i = 0; i < count; i++) {
            request.appendInt(0).appendInt(-1);
        }
        return new Bytes().appendInt(request.length()).append(request).toArray();
    }

    private static List<String> repeat(PgSocket client, int times, IntFunction<Message> message) throws IOException {
        return PgSocket.errors(
                client.send(Stream.concat(IntStream.range(0, times).mapToObj(message), Stream.of(Message.of('S')))
                        .toList()));
    }

    private static void assertRefused(List<Message> replies, String limit) {
        assertThat(PgSocket.errors(replies)).singleElement().asString().contains("54000", limit);
    }
}
