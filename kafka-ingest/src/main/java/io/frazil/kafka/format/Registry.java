package io.frazil.kafka.format;

import java.util.Optional;

/** A schema registry. Thread-safe. Each call waits for the network, and throws if the registry gives no clear answer. */
public interface Registry {
    /** The subject under which the values of a topic are registered. */
    String subject(String topic);

    /** The newest schema of a subject, or nothing if the registry says that there is none. */
    Optional<RegisteredSchema> latest(String subject);

    /** The schema of an id, or nothing if the registry says that there is none. */
    Optional<RegisteredSchema> find(int id);
}
