package io.frazil.kafka.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decodes records into some fields, and shows the outcome as text. */
public final class Decoding {
    private final FieldValues values;
    private final Format.Decoder decoder;

    /** Reads with the given schemas of writers. */
    public Decoding(Format format, List<Field> fields, IntPredicate isWanted, RegisteredSchema... writers) {
        values = new FieldValues(fields, isWanted);
        decoder = format.newDecoder(values, cursorOver(writers));
    }

    public static SchemaCursor cursorOver(RegisteredSchema... writers) {
        return new SchemaCursor(id -> Arrays.stream(writers)
                .filter(schema -> schema.id() == id)
                .map(Always::new)
                .findFirst()
                .orElse(null));
    }

    /** Takes names and types in turn. */
    public static List<Field> fields(Object... namesAndTypes) {
        return IntStream.range(0, namesAndTypes.length / 2)
                .mapToObj(i -> new Field((String) namesAndTypes[2 * i], (SqlType) namesAndTypes[2 * i + 1]))
                .toList();
    }

    /** A record cut short, or with a few bytes after its first five changed, added or removed. */
    public static byte[] damage(byte[] record, Random random) {
        byte[] damaged = record.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0 && damaged.length > 6; changes--) {
            int at = 5 + random.nextInt(damaged.length - 6);
            switch (random.nextInt(5)) {
                case 0 -> damaged = Arrays.copyOf(damaged, at);
                case 1 -> System.arraycopy(damaged, at + 1, damaged, at, damaged.length - at - 1);
                case 2 -> System.arraycopy(damaged, at, damaged, at + 1, damaged.length - at - 1);
                case 3 -> damaged[at] ^= (byte) (1 << random.nextInt(8));
                default -> damaged[at] = (byte) random.nextInt();
            }
        }
        return damaged;
    }

    /** Checks that no record throws, and that what a reader of one field sees is what a reader of all sees. */
    public static void assertReadersAgree(
            Format format, List<Field> fields, byte[] record, long seed, RegisteredSchema... writers) {
        Random random = new Random(seed);
        int chosen = random.nextInt(fields.size());
        Decoding all = new Decoding(format, fields, field -> true, writers);
        Decoding one = new Decoding(format, fields, field -> field == chosen, writers);
        for (int round = 0; round < 100; round++) {
            byte[] damaged = damage(record, random);
            String malformed = all.decode(damaged);
            assertThat(one.decode(damaged)).isEqualTo(malformed);
            if (malformed == null) {
                assertThat(one.show(chosen)).isEqualTo(all.show(chosen));
                assertThat(all.whole(damaged)).isNotEmpty();
            }
        }
    }

    /** The wanted fields with bars between; or why the record is malformed. */
    public String read(byte[] record) {
        String malformed = decode(record);
        return malformed != null
                ? malformed
                : IntStream.range(0, values.fields().size())
                        .filter(values::isWanted)
                        .mapToObj(this::show)
                        .collect(Collectors.joining("|"));
    }

    /** The record as JSON. */
    public String whole(byte[] record) {
        Cell json = new Cell();
        try {
            decoder.decodeWhole(record, 0, record.length, json);
            return TextForm.show(Datum.of(SqlType.JSONB, json), ZoneOffset.UTC);
        } catch (SqlException e) {
            return "!" + e.getMessage();
        }
    }

    /** The record lies in the middle of an array, as in a batch. */
    private String decode(byte[] record) {
        byte[] batch = new byte[record.length + 20];
        Arrays.fill(batch, (byte) 2);
        System.arraycopy(record, 0, batch, 3, record.length);
        return decoder.decode(batch, 3, record.length);
    }

    private String show(int field) {
        return values.problem(field) != null
                ? "!" + values.problem(field)
                : TextForm.show(Datum.of(values.fields().get(field).type(), values.cell(field)), ZoneOffset.UTC);
    }

    private record Always(RegisteredSchema schema) implements WriterSchemas.Known {
        @Override
        public boolean appliesAt(int partition, long offset) {
            return true;
        }
    }
}
