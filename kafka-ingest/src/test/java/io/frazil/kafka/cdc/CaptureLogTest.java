package io.frazil.kafka.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.source.Change;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CaptureLogTest {
    /** Two of them do not fit in a record. */
    private static final Bytes LARGE = Bytes.copyOf(new byte[200_000]);

    @TempDir
    Path folder;

    private CaptureLog log;

    @BeforeEach
    void open() {
        log = new CaptureLog(new Storage(new LocalDisk(), failure -> {}), folder, () -> {});
    }

    @AfterEach
    void close() {
        log.close();
    }

    @Test
    void offersOnlyWholeUnitsThatAreDurable() {
        commit(10, 1, 2, 3);
        assertThat(log.durableEnd()).isZero();
        log.sync();
        commit(20, 4);
        log.sync();
        assertThat(tablesUpTo(log.endAfter(0, 1))).containsExactly(1L, 2L, 3L);
        assertThat(tablesUpTo(log.durableEnd())).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void forgetsAUnitThatIsAbandonedOrCutShortByACrash() {
        commit(10, 1);
        write(7, 7, 7).close();
        commit(20, 2);
        write(8, 8, 8);
        close();
        open();
        assertThat(log.position()).isEqualTo(20);
        commit(30, 3);
        log.sync();
        assertThat(tablesUpTo(log.durableEnd())).containsExactly(1L, 2L, 3L);
    }

    private CaptureLog.Unit write(long... tables) {
        CaptureLog.Unit unit = log.begin(() -> {});
        for (long table : tables) {
            unit.add(table, Change.PUT, LARGE);
        }
        return unit;
    }

    private void commit(long position, long... tables) {
        try (CaptureLog.Unit unit = write(tables)) {
            unit.commit(position);
        }
    }

    private List<Long> tablesUpTo(long end) {
        List<Long> tables = new ArrayList<>();
        log.read(0, end, (table, change, values, offset) -> tables.add(table));
        return tables;
    }
}
