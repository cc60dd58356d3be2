package io.frazil.kafka.format.json;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.kafka.format.Decoding.fields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.format.FieldValues;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeadsTest {
    private static final SqlType STRUCT = SqlType.structOf(fields("id", INT4));

    @Test
    void allStructsTogetherRememberABoundedNumberOfNames() {
        Leads leads = leadsOf(fields("a", STRUCT, "b", STRUCT, "c", STRUCT));
        String struct = objectOf(3000);

        pass(leads, "{\"a\":" + struct + ",\"b\":" + struct + ",\"c\":" + struct + "}");

        assertThat(reachableFrom(leads)).hasSizeLessThan(Leads.SPARE_LEADS + 20);
    }

    @Test
    void everyDeclaredMemberIsRemembered() {
        int count = Leads.SPARE_LEADS + 1;
        Leads leads = leadsOf(IntStream.range(0, count)
                .mapToObj(number -> new Field("n" + number, INT4))
                .toList());

        pass(leads, objectOf(count));

        assertThat(reachableFrom(leads)).hasSizeGreaterThan(count);
    }

    private static Leads leadsOf(List<Field> fields) {
        return new Leads(Shape.of(new FieldValues(fields, field -> false), JsonFormat.of(Options.NONE)::readerOf));
    }

    private static String objectOf(int members) {
        return IntStream.range(0, members)
                .mapToObj(number -> "\"n" + number + "\":0")
                .collect(joining(",", "{", "}"));
    }

    private static void pass(Leads leads, String record) {
        JsonSyntax json = new JsonSyntax();
        json.pointAt(record.getBytes(UTF_8), 0, record.length());
        int at = 0;
        for (Lead lead = leads.outside; lead.context != null; ) {
            lead = lead.context.after(lead, json, at);
            at += lead.length;
            if (lead.inner != null) {
                lead = lead.inner.outside;
            } else if (!lead.isEnd) {
                at = json.endOfValue(at, 0);
            }
        }
    }

    private static Set<Lead> reachableFrom(Leads leads) {
        Set<Lead> reached = new HashSet<>();
        for (Deque<Lead> pending = new ArrayDeque<>(List.of(leads.outside)); !pending.isEmpty(); ) {
            Lead lead = pending.pop();
            if (reached.add(lead)) {
                Stream.of(lead.successor, lead.alternative, lead.inner == null ? null : lead.inner.outside)
                        .filter(Objects::nonNull)
                        .forEach(pending::push);
            }
        }
        return reached;
    }
}
