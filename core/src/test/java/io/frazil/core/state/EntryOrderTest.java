package io.frazil.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EntryOrderTest {
    /** Keys repeat, end in zeros, begin one another and share prefixes of any length. */
    @Property(tries = 60, seed = "3")
    void theOrderIsThatOfAStableSortByUnsignedKey(@ForAll long seed) {
        Random random = new Random(seed);
        int shared = random.nextInt(90);
        int variety = 1 << random.nextInt(1, 9);
        List<byte[]> keys = new ArrayList<>();
        EntryRun run = new EntryRun();
        for (int count = random.nextInt(2000); count > 0; count--) {
            byte[] key = new byte[random.nextInt(10) == 0 ? random.nextInt(4) : shared + random.nextInt(20)];
            for (int at = shared; at < key.length; at++) {
                key[at] = (byte) (random.nextInt(variety) * (256 / variety));
            }
            keys.add(key);
            run.delete(key, 0, key.length);
        }

        assertThat(EntryOrder.byKey(run))
                .isEqualTo(IntStream.range(0, keys.size())
                        .boxed()
                        .sorted(Comparator.comparing(keys::get, Arrays::compareUnsigned))
                        .mapToInt(Integer::intValue)
                        .toArray());
    }
}
