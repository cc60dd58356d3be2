package io.frazil.core.form;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import java.lang.management.ManagementFactory;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationTest {
    private static final int ROWS = 20_000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int8 | -1234567890123
            numeric(12,2) | 1234.567
            float8 | 0.30000000000000004
            text | Zürich
            uuid | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            date | 2026-01-31
            timestamptz | 2026-01-31T12:34:56.123456789+05:30
            timestamptz | 2026-01-31 12:34:56
            """)
    void whatStreamsCarryIsReadAndKeyedWithoutAnObjectPerRow(String typeName, String text) {
        SqlType type = TextFormTest.type(typeName);
        TextForm form = TextForm.of(type, ZoneId.of("Europe/Berlin"));
        KeyForm keys = KeyForm.ascending(type);
        char[] characters = text.toCharArray();
        Bytes bytes = new Bytes();
        Cell value = new Cell();
        Runnable row = () -> {
            Utf8.encode(characters, 0, characters.length, bytes.clear());
            form.parse(bytes.array(), 0, bytes.length(), value);
            keys.write(value, bytes.clear());
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        row.run();

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < ROWS; i++) {
            row.run();
        }

        // The smallest object takes 16 bytes.
        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / ROWS).isLessThan(8);
    }
}
