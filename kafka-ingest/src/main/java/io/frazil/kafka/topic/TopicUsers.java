package io.frazil.kafka.topic;

/** The database that reads and writes the topics. Its methods may block, and are called with no lock held. */
public interface TopicUsers {
    TopicUsers NONE = new TopicUsers() {
        @Override
        public void release(Topic topic) {}

        @Override
        public void startsMoved() {}
    };

    /** Throws if a relation uses the topic, and otherwise returns once no recovery would read it. */
    void release(Topic topic);

    /** Returns once new statements no longer see the records that topics have ceased to retain. */
    void startsMoved();
}
