package io.frazil.kafka.format.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.Registry;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A registry as the options of ENCODE describe it. */
public final class RegistryClient implements Registry {
    /** The option that names the record or message that a topic holds. */
    public static final String MESSAGE = "message";

    private static final String KEY_MESSAGE = "key.message";
    private static final String STRATEGY = "schema.registry.name.strategy";
    private static final String BY_TOPIC = "topic_name_strategy";
    private static final String BY_RECORD = "record_name_strategy";
    private static final String BY_BOTH = "topic_record_name_strategy";
    private static final List<String> KNOWN =
            List.of(Requests.URLS, Requests.USER, Requests.PASSWORD, STRATEGY, MESSAGE);
    private static final List<String> UNSUPPORTED =
            List.of("schema.location", "schema.registry.ca_pem_path", "aws.glue.schema_arn");
    private static final int MAX_REFERENCES = 500;

    private final Options options;
    private final Requests requests;
    private final String strategy;

    private RegistryClient(Options options) {
        this.options = options;
        requests = new Requests(options);
        strategy =
                options.choice(STRATEGY, List.of(BY_TOPIC, BY_RECORD, BY_BOTH)).orElse(BY_TOPIC);
        if (!strategy.equals(BY_TOPIC)) {
            options.required(MESSAGE);
        }
    }

    /** Checks all the options of ENCODE, of which {@code others} are the format's own. It connects to nothing. */
    public static RegistryClient of(Options options, List<String> others) {
        if (options.keys().contains(KEY_MESSAGE)) {
            throw SqlException.unsupported("option \"" + KEY_MESSAGE + "\"")
                    .withHint("Leave it out. Each key is read by the schema that it names.");
        }
        options.check(Stream.concat(KNOWN.stream(), others.stream()).toList(), UNSUPPORTED);
        options.required(Requests.URLS);
        return new RegistryClient(options);
    }

    public static boolean isNamedIn(Options options) {
        return options.keys().contains(Requests.URLS);
    }

    @Override
    public String subject(String topic) {
        return switch (strategy) {
            case BY_RECORD -> options.required(MESSAGE);
            case BY_BOTH -> topic + "-" + options.required(MESSAGE);
            default -> topic + "-value";
        };
    }

    @Override
    public Optional<RegisteredSchema> latest(String subject) {
        return requests.get(versions(subject) + "latest")
                .map(answer -> schemaIn(answer, answer.path("id").asInt()));
    }

    @Override
    public Optional<RegisteredSchema> find(int id) {
        return id < 0 ? Optional.empty() : requests.get("/schemas/ids/" + id).map(answer -> schemaIn(answer, id));
    }

    private RegisteredSchema schemaIn(JsonNode answer, int id) {
        List<RegisteredSchema.Import> imports = new ArrayList<>();
        addImports(answer, new HashSet<>(), imports);
        return new RegisteredSchema(
                id,
                answer.path("schemaType").asText("AVRO"),
                answer.path("schema").asText(),
                imports);
    }

    /** A version that has been deleted from its subject can still be referred to. */
    private void addImports(JsonNode schema, Set<String> seen, List<RegisteredSchema.Import> imports) {
        for (JsonNode reference : schema.path("references")) {
            String name = reference.path("name").asText();
            String subject = reference.path("subject").asText();
            int version = reference.path("version").asInt();
            if (!seen.add(name)) {
                continue;
            }
            if (seen.size() > MAX_REFERENCES) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED, "a schema refers to more than " + MAX_REFERENCES + " others");
            }
            JsonNode referred = requests.get(versions(subject) + version)
                    .or(() -> requests.get(versions(subject) + version + "?deleted=true"))
                    .orElseThrow(() -> new SqlException(
                            SqlState.UNDEFINED_OBJECT,
                            "the schema registry lacks version " + version + " of subject \"" + subject
                                    + "\", which a schema refers to"));
            addImports(referred, seen, imports);
            String text = referred.path("schema").asText();
            if (imports.stream().noneMatch(imported -> imported.text().equals(text))) {
                imports.add(new RegisteredSchema.Import(name, text));
            }
        }
    }

    private static String versions(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20") + "/versions/";
    }
}
