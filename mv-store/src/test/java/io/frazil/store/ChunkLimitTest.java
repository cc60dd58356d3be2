package io.frazil.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ChunkLimitTest {
    private final AtomicLong all = new AtomicLong();

    @Test
    void chunksShrinkWhileManyAreCollected() {
        ChunkLimit first = new ChunkLimit(1000, all);
        ChunkLimit second = new ChunkLimit(1000, all);
        ChunkLimit third = new ChunkLimit(1000, all);
        assertThat(first.isReachedAt(1000)).isFalse();
        assertThat(second.isReachedAt(1000)).isFalse();

        assertThat(third.isReachedAt(10)).isFalse();
        assertThat(third.isReachedAt(100)).isTrue();

        first.clear();
        assertThat(third.isReachedAt(1000)).isFalse();
        assertThat(third.isReachedAt(1001)).isTrue();
    }
}
