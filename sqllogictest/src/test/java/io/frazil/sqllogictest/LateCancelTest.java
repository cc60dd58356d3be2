package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** A client takes an error to mean that its write was undone. */
class LateCancelTest {
    @Test
    void aCommittedWriteSendsAllItsRowsDespiteACancelRequest() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client writer = new Client(frazil.connect());
                Client observer = new Client(frazil.connect())) {
            writer.run("CREATE TABLE t (n int)");
            // More than the sockets hold, so the server is still sending when the request comes.
            CopyOut rows = writer.connection()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (INSERT INTO t SELECT generate_series(1, 200) RETURNING repeat('x', 100000))"
                            + " TO STDOUT");
            Client.await(
                    "the commit", () -> observer.rows("SELECT count(*) FROM t").equals(List.of("200")));
            writer.cancel();

            int received = 0;
            while (rows.readFromCopy() != null) {
                received++;
            }
            assertThat(received).isEqualTo(200);
        }
    }
}
