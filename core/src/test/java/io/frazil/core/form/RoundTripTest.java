package io.frazil.core.form;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.time.ZoneId;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoundTripTest {
    private static final ZoneId ZONE = ZoneId.of("America/St_Johns");

    @Property(seed = "1", tries = 3000)
    void textReadsBackAsTheSameValue(@ForAll long seed) {
        RandomValues values = new RandomValues(seed);
        SqlType type = values.type();
        Datum value = Datum.of(type, values.value(type));
        String text = TextForm.show(value, ZONE);

        assertThat(TextForm.parse(type, text, ZONE)).as(text).isEqualTo(value);
    }

    @Property(seed = "2", tries = 3000)
    void binaryReadsBackAsTheSameValue(@ForAll long seed) {
        RandomValues values = new RandomValues(seed);
        SqlType type = values.type();
        Cell value = values.value(type);
        BinaryForm form = BinaryForm.of(type);
        Bytes sent = new Bytes().appendByte(7);
        form.send(value, sent);
        Cell received = new Cell();
        form.receive(sent.array(), 1, sent.length() - 1, received);

        assertThat(Datum.of(type, received)).isEqualTo(Datum.of(type, value));
    }

    @Property(seed = "3", tries = 5000)
    void damagedInputIsRefusedOrGivesAValidValue(@ForAll long seed, @ForAll boolean binary) {
        RandomValues values = new RandomValues(seed);
        SqlType type = values.type();
        Bytes input = new Bytes();
        Cell value = values.value(type);
        if (binary) {
            BinaryForm.of(type).send(value, input);
        } else {
            TextForm.of(type, ZONE).format(value, input);
        }
        byte[] damaged = damage(input, new Random(seed));
        try {
            if (binary) {
                BinaryForm.of(type).receive(damaged, 0, damaged.length, value);
            } else {
                TextForm.of(type, ZONE).parse(damaged, 0, damaged.length, value);
            }
        } catch (SqlException refusal) {
            assertThat(refusal.state().code()).matches("22...|08P01|0A000|42804");
            return;
        }
        Datum read = Datum.of(type, value);
        assertThat(TextForm.parse(type, TextForm.show(read, ZONE), ZONE)).isEqualTo(read);
    }

    private static byte[] damage(Bytes input, Random random) {
        String likely = "0123456789+-.:,eTP \"\\{}()[]";
        for (int count = random.nextInt(1, 3); count > 0 && !input.isEmpty(); count--) {
            int at = random.nextInt(input.length());
            switch (random.nextInt(4)) {
                case 0 -> input.truncate(at);
                case 1 -> input.array()[at] = (byte) random.nextInt();
                default -> input.array()[at] = (byte) likely.charAt(random.nextInt(likely.length()));
            }
        }
        return input.toArray();
    }
}
