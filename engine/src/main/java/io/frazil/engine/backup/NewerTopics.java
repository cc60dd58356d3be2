package io.frazil.engine.backup;

import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Prelude;
import io.frazil.engine.pipeline.Moment;
import io.frazil.kafka.sink.TopicSink;
import io.frazil.kafka.sink.TopicSinkDefinition;
import io.frazil.kafka.sink.TopicSinks;
import java.util.ArrayList;
import java.util.List;

/**
 * Reconciles sinks to outside brokers with what those have had from them since the backup. A broker knows only how many
 * messages it has, so a sink goes on only where that count shows which they are.
 */
final class NewerTopics {
    private final Prelude prelude;
    private final Outcomes outcomes;
    private final TopicSinks sinks;
    private final List<Newer> newer = new ArrayList<>();

    private record Newer(CatalogEntry entry, TopicSink sink, long delivered) {
        TopicSinkDefinition definition() {
            return ((Body.KafkaSink) entry.body()).definition();
        }
    }

    NewerTopics(Prelude prelude, Outcomes outcomes, TopicSinks sinks) {
        this.prelude = prelude;
        this.outcomes = outcomes;
        this.sinks = sinks;
    }

    /** Asks a sink's broker. This comes for all sinks before any input is read. */
    void inspect(CatalogEntry entry, TopicSink sink) {
        long delivered = sinks.delivered(((Body.KafkaSink) entry.body()).definition());
        if (sink.knowsOf(delivered)) {
            return;
        }
        if (delivered == sink.messages()) {
            sink.passOver();
        } else {
            newer.add(new Newer(entry, sink, delivered));
        }
    }

    void catchUp() {
        newer.forEach(each -> outcomes.attempt(each.entry(), () -> goOn(each)));
    }

    private void goOn(Newer each) {
        CatalogEntry entry = each.entry();
        String sent = "topic \"" + each.definition().target().topic() + "\" has had messages since the backup";
        if (each.definition().format() != TopicSinkDefinition.Format.PLAIN) {
            outcomes.stop(entry, sent + ", so its keys no longer have the values that the sink would change");
            return;
        }
        if (!readsOnlyOwnInput(entry)
                || SinkInputs.whyItMayRepeat(entry, prelude.catalog()).isPresent()) {
            outcomes.stop(entry, sent + ", which the sink would send again");
            return;
        }
        new CatchUp(prelude).toEnds(entry);
        long extra = each.delivered() - each.sink().messages();
        if (extra < 0) {
            outcomes.stop(entry, sent + ", and it is not known which");
            return;
        }
        sinks.recount(each.definition(), each.sink().messages());
        each.sink().passOver();
        outcomes.goesOn(entry, sent + ", and it goes on after them");
        if (extra > 0) {
            outcomes.warn(
                    entry,
                    "its topic has " + Finding.count(extra, "message")
                            + " that the restored inputs do not give. Sending their records"
                            + " or statements again would repeat them");
        }
    }

    /** A source that is paused may have been so ever since, and then its waiting records were never sent. */
    private boolean readsOnlyOwnInput(CatalogEntry entry) {
        try (Moment moment = prelude.moment()) {
            return SinkInputs.topics(entry, moment).stream()
                    .allMatch(topic -> SinkInputs.isOwn(topic)
                            && (!topic.body().paused()
                                    || topic.applied().covers(topic.feed().knownEnds())));
        }
    }
}
