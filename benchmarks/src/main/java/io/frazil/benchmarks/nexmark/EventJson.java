package io.frazil.benchmarks.nexmark;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.ser.LocalDateTimeSerializer;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The value of a record: its type, its time, and the one member that its type calls for. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record EventJson(
        int eventType,
        LocalDateTime dateTime,
        @Nullable Event person,
        @Nullable Event auction,
        @Nullable Event bid) {
    private static final int TICK = 3;
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .addModule(new SimpleModule()
                    .addSerializer(new LocalDateTimeSerializer(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS"))))
            .build();

    static EventJson of(long number) {
        Event event = Generator.event(number);
        LocalDateTime time = Generator.timeOf(number);
        if (event instanceof Event.Person) {
            return new EventJson(0, time, event, null, null);
        }
        return event instanceof Event.Auction
                ? new EventJson(1, time, null, event, null)
                : new EventJson(2, time, null, null, event);
    }

    /** A record that no query selects, and that only moves the watermark. */
    static EventJson tick(LocalDateTime time) {
        return new EventJson(TICK, time, null, null, null);
    }

    byte[] toBytes() {
        try {
            return MAPPER.writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
