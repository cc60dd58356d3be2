package io.frazil.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class StoredJsonTest {
    @Test
    void readsBackTextOfAnyLength() {
        StoredJson json = new StoredJson();
        int length = 30_000_000;
        byte[] stored = json.write("x".repeat(length));
        assertThat(json.read(stored, 0, stored.length, String.class).length()).isEqualTo(length);
    }
}
