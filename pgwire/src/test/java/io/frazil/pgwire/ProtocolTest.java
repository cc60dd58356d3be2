package io.frazil.pgwire;

import static io.frazil.pgwire.Wire.FLUSH;
import static io.frazil.pgwire.Wire.SYNC;
import static io.frazil.pgwire.Wire.VERSION_3;
import static io.frazil.pgwire.Wire.bind;
import static io.frazil.pgwire.Wire.bindValue;
import static io.frazil.pgwire.Wire.execute;
import static io.frazil.pgwire.Wire.message;
import static io.frazil.pgwire.Wire.packet;
import static io.frazil.pgwire.Wire.parse;
import static io.frazil.pgwire.Wire.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.login.Entrance;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class ProtocolTest {
    private final RootAllocator allocator = new RootAllocator();
    private final Connections connections = new Connections(1);
    private final Queue<Runnable> handOffs = new ArrayDeque<>();
    private FakeSession session;
    private EmbeddedChannel channel = connect();

    @AfterEach
    void disconnect() {
        channel.finishAndReleaseAll();
        work();
        allocator.close();
    }

    @Test
    void declinesEncryptionThenStarts() {
        for (int request : new int[] {80877104, 80877103}) {
            write(packet(request));
            ByteBuf reply = channel.readOutbound();
            assertThat(reply.toString(UTF_8)).isEqualTo("N");
            reply.release();
        }
        assertThat(start()).containsExactly("R 0", "S server_version 15.0", "S integer_datetimes on", "K", "Z I");
        assertThat(session.startup).isEqualTo(Map.of("user", "ann", "database", "ann"));
    }

    @Test
    void splitsOptionsAndNegotiatesTheVersion() {
        String options = " -c a=1  -cb=x\\ y --c-d=2=3 -c e=old";
        assertThat(send(packet(VERSION_3 + 2, "user", "u", "e", "new", "options", options, "_pq_.x", "1", "")))
                .startsWith("v 196608 1 _pq_.x", "R 0");
        assertThat(session.startup)
                .isEqualTo(Map.of("user", "u", "database", "u", "a", "1", "b", "x y", "c_d", "2=3", "e", "new"));
    }

    @Test
    void refusesBadStartups() {
        Map.of(
                        "0A000", packet(2 << 16, ""),
                        "28000", packet(VERSION_3, ""),
                        "42601", packet(VERSION_3, "user", "u", "options", "-x", ""),
                        "08P01", "GET / HTTP/1.1\r\n".getBytes(UTF_8))
                .forEach((code, packet) -> {
                    assertThat(send(packet)).singleElement().asString().startsWith("E FATAL " + code);
                    assertThat(channel.isOpen()).isFalse();
                    channel = connect();
                });
    }

    @Test
    void refusesClientsBeyondTheLimit() {
        start();
        channel = connect();
        assertThat(start()).containsExactly("E FATAL 53300 sorry, too many clients already");
    }

    @Test
    void dropsAClientThatNeverStarts() {
        channel.advanceTimeBy(2, TimeUnit.MINUTES);
        channel.runScheduledPendingTasks();
        work();
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void runsSeveralStatementsAsOneTransaction() {
        start();
        assertThat(send(query("count 2; notice hello; copies 2"), query(" ; ")))
                .containsExactly(
                        "T n:20:0",
                        "D 1",
                        "D 2",
                        "C SELECT 2",
                        "N NOTICE 00000 hello",
                        "C NOTICE",
                        "T n:20:0",
                        "D 7",
                        "D 7",
                        "C SELECT 2",
                        "Z I",
                        "I",
                        "Z I");
        assertThat(session.calls).containsExactly("count", "notice", "copies last", "sync", "sync");
    }

    @Test
    void stopsAtAnErrorAndSendsAllItsFields() {
        start();
        assertThat(send(query("begin; fail; count 1")))
                .containsExactly("C BEGIN", "E ERROR 42601 bad\uFFFDword why how 3", "Z E");
    }

    @Test
    void sendsNoTagIfTheCommitFails() {
        start();
        assertThat(send(query("conflict"))).containsExactly("E ERROR 40001 conflict", "Z I");
        assertThat(send(parse("", "conflict"), bind("", ""), execute("", 0), SYNC))
                .endsWith("E ERROR 40001 conflict", "Z I");
    }

    @Test
    void survivesEveryKindOfFailure() {
        start();
        assertError("XX000", query("bug"));
        assertError("54001", query("deep"));
        assertError("22012", query("break"));
        assertError("42P02", query("echo $1"));
        assertError("22021", message('Q', new byte[] {'a', (byte) 0xc3, '(', 0}));
        assertError("08P01", message('Q', new byte[] {'a'}));
        assertError("0A000", message('F', 1));
        assertError("42601", parse("", "a; b"), SYNC);
        assertError("26000", bind("", ""), SYNC);
        assertError("34000", execute("gone", 0), SYNC);
        assertError("42P05", parse("s", "a"), parse("s", "a"), SYNC);
        assertError("42P03", bind("p", "s"), bind("p", "s"), SYNC);
        assertError("55000", bind("", "s"), execute("", 0), execute("", 0), SYNC);
        assertError("42P18", parse("", "a", 0), SYNC);
        assertError("0A000", parse("", "echo $1", 600), SYNC);
        assertError("08P01", parse("", "echo $1"), bind("", ""), SYNC);
        assertError("08P01", message('B', "", "", (short) 0, (short) 1, 99), SYNC);
        assertError("22023", bindValue(2, new byte[1], 0), SYNC);
        assertError("22P02", bindValue(0, "x".getBytes(UTF_8), 0), SYNC);
        assertError("22021", parse("", "echo $1", 25), bindValue(0, new byte[] {'a', 0}, 0), SYNC);
        assertError("22021", bindValue(1, new byte[] {(byte) 0xff}, 0), SYNC);
        assertError("26000", query("deallocate"), bind("", "s"), SYNC);
    }

    @Test
    void describesAndBindsInBothFormats() {
        start();
        assertThat(send(
                        parse("", "echo $1", 0),
                        message('D', 'S', ""),
                        bindValue(0, "258".getBytes(UTF_8), 1),
                        message('D', 'P', ""),
                        execute("", 0),
                        SYNC))
                .containsExactly("1", "t 23", "T p1:23:0", "2", "T p1:23:1", "D x00000102", "C SELECT 1", "Z I");
        assertThat(send(message('B', "", "", (short) 0, (short) 1, -1, (short) 0), execute("", 0), SYNC))
                .contains("D null");
    }

    @Test
    void readsTheTypesOfTheCatalogs() {
        start();
        assertThat(echo(1042, 0, "ab  ".getBytes(UTF_8))).contains("t 1042", "T p1:1042:0");
        assertThat(echo(19, 1, "ab".getBytes(UTF_8))).contains("t 19", "D ab");
        assertThat(echo(26, 1, new byte[] {-1, -1, -1, -1})).contains("t 26", "D 4294967295");
        assertThat(echo(114, 1, "{\"a\":1}".getBytes(UTF_8))).contains("t 114", "D {\"a\":1}");
    }

    @Test
    void runsTheEmptyStatement() {
        start();
        assertThat(send(parse("", ""), bind("", ""), message('D', 'P', ""), execute("", 0), SYNC))
                .containsExactly("1", "2", "n", "I", "Z I");
    }

    @Test
    void pagesAPortalUntilItsTransactionEnds() {
        start();
        assertThat(send(query("begin"), parse("s", "copies 3"), bind("p", "s"), execute("p", 2), SYNC))
                .endsWith("D 7", "D 7", "s", "Z T");
        assertThat(send(message('C', 'S', "s"), execute("p", 2), execute("p", 2), SYNC))
                .containsExactly("3", "D 7", "C SELECT 1", "C SELECT 0", "Z T");
        assertError("34000", parse("", "commit"), bind("", ""), execute("", 0), execute("p", 1), SYNC);

        assertThat(send(parse("", "count 5"), bind("p", ""), execute("p", 1), SYNC))
                .endsWith("D 1", "s", "Z I");
        assertThat(allocator.getAllocatedMemory()).isZero();
    }

    @Test
    void refusesToPageInAFailedTransaction() {
        start();
        send(query("begin"), parse("s", "count 5"), bind("p", "s"), execute("p", 1), SYNC, query("fail"));
        assertThat(send(execute("p", 1), SYNC).get(0)).startsWith("E ERROR 25P02");
    }

    @Test
    void skipsToSyncAfterAnError() {
        start();
        assertThat(send(bind("", "missing"), parse("", "a"), query("b"), FLUSH))
                .containsExactly("E ERROR 26000 prepared statement \"missing\" does not exist");
        assertThat(send(SYNC, query("c"))).containsExactly("Z I", "C C", "Z I");
    }

    @Test
    void knowsWhichExecuteIsLastHoweverTheBytesArrive() {
        start();
        byte[] pipeline = join(parse("", "a"), bind("", ""), execute("", 0), bind("", ""), execute("", 0), SYNC);
        for (byte next : pipeline) {
            write(new byte[] {next});
        }
        assertThat(session.calls).containsExactly("a", "a last", "sync");
        assertThat(channel.outboundMessages()).hasSize(1);
    }

    @Test
    void stopsReadingWhileMessagesPileUp() {
        start();
        for (int i = 0; i < 20; i++) {
            channel.writeInbound(Unpooled.wrappedBuffer(query("a " + "x".repeat(100_000))));
        }
        assertThat(channel.config().isAutoRead()).isFalse();
        assertThat(handOffs).hasSize(1);
        work();
        assertThat(channel.config().isAutoRead()).isTrue();
    }

    @Test
    void skipsAMessageThatIsTooLarge() {
        start();
        byte[] megabyte = new byte[1 << 20];
        write(new Bytes().appendByte('Q').appendInt(4 + 65 * megabyte.length).toArray());
        for (int i = 0; i < 65; i++) {
            write(megabyte);
        }
        assertThat(send(query("a")))
                .containsExactly(
                        "E ERROR 54000 message of 68157444 bytes is larger than the limit of 64 MB",
                        "Z I",
                        "C A",
                        "Z I");
    }

    @Test
    void endsAtAnUnknownMessageAfterAnsweringThoseBefore() {
        start();
        assertThat(send(query("a"), message('!'), query("b")))
                .containsExactly("C A", "Z I", "E FATAL 08P01 invalid frontend message type 33");
        assertThat(session.calls).endsWith("close");
        assertThat(channel.isOpen()).isFalse();
    }

    private List<String> echo(int oid, int format, byte[] value) {
        return send(
                parse("", "echo $1", oid), message('D', 'S', ""), bindValue(format, value, 0), execute("", 0), SYNC);
    }

    private void assertError(String code, byte[]... messages) {
        List<String> replies = send(messages);
        assertThat(replies).endsWith("Z I");
        assertThat(replies.get(replies.size() - 2)).startsWith("E ERROR " + code);
        assertThat(session.calls).endsWith("fail", "sync");
    }

    private EmbeddedChannel connect() {
        EmbeddedChannel opened = new EmbeddedChannel();
        Connection.attach(
                opened,
                (user, startup, listener) -> session = new FakeSession(startup, listener, allocator),
                Entrance.unguarded(),
                connections,
                handOffs::add);
        return opened;
    }

    private List<String> start() {
        return send(packet(VERSION_3, "user", "ann", ""));
    }

    private List<String> send(byte[]... messages) {
        write(join(messages));
        List<String> replies = new ArrayList<>();
        for (ByteBuf chunk = channel.readOutbound(); chunk != null; chunk = channel.readOutbound()) {
            replies.addAll(Wire.show(chunk));
            chunk.release();
        }
        return replies;
    }

    private void write(byte[] bytes) {
        channel.writeInbound(Unpooled.wrappedBuffer(bytes));
        work();
    }

    private void work() {
        while (!handOffs.isEmpty()) {
            handOffs.remove().run();
        }
    }

    private static byte[] join(byte[]... parts) {
        Bytes joined = new Bytes();
        for (byte[] part : parts) {
            joined.append(part);
        }
        return joined.toArray();
    }
}
