package io.frazil.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import org.junit.jupiter.api.Test;

class RowCacheTest {
    private static final Space SPACE = new Space(7, 0);

    /** With one slot, every key meets every other. */
    private final RowCache cache = new RowCache(0);

    private final Bytes row = new Bytes();

    @Test
    void aRowIsFoundOnlyByItsOwnBaseSpaceAndKey() {
        cache.put(3, SPACE, Bytes.ofUtf8("key"), Bytes.ofUtf8("row"));

        assertThat(cache.get(4, SPACE, Bytes.ofUtf8("key"), row)).isFalse();
        assertThat(cache.get(3, new Space(7, 1), Bytes.ofUtf8("key"), row)).isFalse();
        assertThat(cache.get(3, SPACE, Bytes.ofUtf8("kez"), row)).isFalse();
        assertThat(cache.get(3, SPACE, Bytes.ofUtf8("keyr"), row)).isFalse();
        assertThat(cache.get(3, SPACE, Bytes.ofUtf8("key"), row)).isTrue();
        assertThat(row).hasToString("row");
    }

    @Test
    void aLargeRowIsNotKept() {
        cache.put(3, SPACE, Bytes.ofUtf8("key"), Bytes.ofUtf8("x".repeat(1000)));

        assertThat(cache.get(3, SPACE, Bytes.ofUtf8("key"), row)).isFalse();
    }
}
