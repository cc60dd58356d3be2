package io.frazil.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredStateTest {
    @Test
    void readsEqualASortedMapWhileTheWriterCatchesUp(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        NavigableMap<String, String> model = new TreeMap<>();
        try (StoreFixture fixture = new StoreFixture(folder)) {
            ColdState state = fixture.store.state(1, 1);
            ColdState neighbour = fixture.store.state(1, 2);
            for (int round = 0; round < 300; round++) {
                state.write(changes(model, random));
                neighbour.write(changes(new TreeMap<>(), random));

                String key = key(random);
                Bytes value = new Bytes(0);
                assertThat(state.get(Bytes.ofUtf8(key), value) ? value.toString() : null)
                        .isEqualTo(model.get(key));

                String to = key + "5";
                NavigableMap<String, String> wanted =
                        round % 3 == 0 ? model.tailMap(key, true) : model.subMap(key, true, to, false);
                boolean descending = random.nextBoolean();
                List<Map.Entry<String, String>> found = new ArrayList<>();
                try (EntryCursor cursor = state.scan(
                        Bytes.ofUtf8(key).toArray(),
                        round % 3 == 0 ? null : Bytes.ofUtf8(to).toArray(),
                        descending)) {
                    while (cursor.next()) {
                        found.add(Map.entry(
                                cursor.key().toString(), cursor.value().toString()));
                    }
                }
                assertThat(found).isEqualTo(List.copyOf((descending ? wanted.descendingMap() : wanted).entrySet()));
            }
        }
    }

    @Test
    void storedChangesLeaveMemoryThoughTheStateIsIdle(@TempDir Path folder) throws IOException {
        try (StoreFixture fixture = new StoreFixture(folder)) {
            ColdState state = fixture.store.state(1, 1);
            WeakReference<EntryRun> written = write(state);
            fixture.checkpoint("after the write");
            System.gc();

            assertThat(written.get()).isNull();
            assertThat(state.isKnownEmpty()).isFalse();
        }
    }

    private static WeakReference<EntryRun> write(ColdState state) {
        EntryRun run = changes(new TreeMap<>(), new Random(1));
        state.write(run);
        return new WeakReference<>(run);
    }

    private static EntryRun changes(Map<String, String> model, Random random) {
        EntryRun run = new EntryRun();
        random.ints(20, 0, 400).distinct().mapToObj(Integer::toString).forEach(key -> {
            if (random.nextInt(3) == 0) {
                model.remove(key);
                run.delete(Bytes.ofUtf8(key).array(), 0, key.length());
            } else {
                model.put(key, "v".repeat(random.nextInt(400)));
                run.put(Bytes.ofUtf8(key), Bytes.ofUtf8(model.get(key)));
            }
        });
        return run;
    }

    private static String key(Random random) {
        return Integer.toString(random.nextInt(60));
    }
}
