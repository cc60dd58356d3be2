package io.frazil.kafka.cdc;

import io.debezium.connector.postgresql.PostgresConnector;
import io.debezium.connector.postgresql.PostgresConnectorConfig;
import io.debezium.connector.postgresql.PostgresConnectorTask;
import io.debezium.connector.postgresql.PostgresSchema;
import io.debezium.connector.postgresql.PostgresType;
import io.debezium.connector.postgresql.TypeRegistry;
import io.debezium.connector.postgresql.UnchangedToastedReplicationMessageColumn;
import io.debezium.connector.postgresql.connection.PostgresConnection;
import io.debezium.connector.postgresql.connection.ReplicationConnection;
import io.debezium.spi.converter.CustomConverter;
import io.debezium.spi.converter.RelationalColumn;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/**
 * Debezium's connector, made to give each value as the text that PostgreSQL sent. Its own conversions round intervals,
 * fail on an infinite date, and put a column's default in place of a null. Debezium makes these classes by their names.
 */
public final class TextConnector extends PostgresConnector {
    /** Stands for a large value that an update has left as it was. No text of PostgreSQL's has a zero byte. */
    static final String UNCHANGED = "\0";

    private static final Duration STATUS_INTERVAL = Duration.ofSeconds(5);

    @Override
    public Class<? extends Task> taskClass() {
        return TextTask.class;
    }

    /** Decodes the stream as if every column were of type text. */
    public static final class TextTask extends PostgresConnectorTask {
        @Override
        protected ReplicationConnection buildReplicationConnection(
                PostgresConnection connection, PostgresSchema schema, PostgresConnectorConfig config) {
            return ReplicationConnection.builder(config)
                    .withSlot(config.slotName())
                    .withPublication(config.publicationName())
                    .withPublicationAutocreateMode(PostgresConnectorConfig.AutoCreateMode.DISABLED)
                    .withPlugin(PostgresConnectorConfig.LogicalDecoder.PGOUTPUT)
                    .dropSlotOnClose(false)
                    .streamParams("")
                    .statusUpdateInterval(STATUS_INTERVAL)
                    .withTypeRegistry(new OnlyText(connection))
                    .withSchema(schema)
                    .jdbcMetadataConnection(connection)
                    .build();
        }
    }

    private static final class OnlyText extends TypeRegistry {
        /** Null while the registry reads the real types, which its constructor does. */
        private final @Nullable PostgresType text;

        OnlyText(PostgresConnection connection) {
            super(connection);
            text = super.get(Oid.TEXT);
        }

        @Override
        public PostgresType get(int oid) {
            return text == null ? super.get(oid) : text;
        }

        @Override
        public PostgresType get(String schema, String name) {
            return text == null ? super.get(schema, name) : text;
        }
    }

    /** Passes text and nulls on as they are. */
    public static final class Verbatim implements CustomConverter<SchemaBuilder, RelationalColumn> {
        @Override
        public void configure(Properties properties) {}

        @Override
        public void converterFor(RelationalColumn column, ConverterRegistration<SchemaBuilder> registration) {
            registration.register(SchemaBuilder.string().optional(), Verbatim::convert);
        }

        private static @Nullable Object convert(@Nullable Object value) {
            if (UnchangedToastedReplicationMessageColumn.isUnchangedToastedValue(value)) {
                return UNCHANGED;
            }
            return value instanceof String ? value : null;
        }
    }
}
