package io.frazil.engine.backup;

import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Hold;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a sink is computed from, as far as that decides how it can be reconciled. */
final class SinkInputs {
    private SinkInputs() {}

    /** The topics that feed it, directly or not. */
    static List<Contents.Source> topics(CatalogEntry sink, Moment moment) {
        return upstream(sink, moment.catalog())
                .distinct()
                .flatMap(entry -> moment.find(entry.id()).flatMap(Contents::input).stream())
                .toList();
    }

    static boolean isOwn(Contents.Source topic) {
        return topic.body().ownTopic().isPresent();
    }

    /** Why it may give again what it gave after the backup, though nobody sends its lost input again. */
    static Optional<String> whyItMayRepeat(CatalogEntry sink, CatalogState catalog) {
        if (upstream(sink, catalog)
                .flatMap(SinkInputs::nodes)
                .anyMatch(node -> node instanceof TemporalFilter || isClosedByWatermark(node))) {
            return Optional.of("windows that were open at the backup will close a second time");
        }
        if (upstream(sink, catalog)
                .anyMatch(entry -> entry.body().capturedFrom().isPresent())) {
            return Optional.of("changes that were on their way from PostgreSQL may come a second time");
        }
        return upstream(sink, catalog)
                .flatMap(entry -> entry.body().connector().flatMap(Body::ownTopic).stream())
                .flatMap(topic -> writerOf(topic, catalog).stream())
                .findFirst()
                .map(writer -> writer.describe() + ", which feeds it, may send messages a second time");
    }

    /** A sink that sends to one of Frazil's own topics. */
    static Optional<CatalogEntry> writerOf(String topic, CatalogState catalog) {
        return catalog.visible().stream()
                .filter(entry -> entry.body() instanceof Body.KafkaSink writer
                        && writer.ownTopic().equals(Optional.of(topic)))
                .findFirst();
    }

    /** Whether its query, run once over its inputs as they are, gives the rows that it has come to over time. */
    static boolean canRecompute(CatalogEntry sink, Moment moment) {
        return nodes(sink)
                        .noneMatch(node ->
                                node instanceof Lookup || node instanceof Forgetting || isClosedByWatermark(node))
                && sink.inputs().stream()
                        .map(moment::contents)
                        .allMatch(input -> !(input instanceof Contents.Source source) || retainsAll(source));
    }

    private static boolean retainsAll(Contents.Source source) {
        return isOwn(source) && source.start().covers(source.retained().start());
    }

    private static boolean isClosedByWatermark(PlanNode node) {
        return node instanceof Hold || node instanceof Closing || node instanceof Panes;
    }

    private static Stream<PlanNode> nodes(CatalogEntry entry) {
        return entry.body() instanceof Body.Computed computed ? computed.plan().nodes().stream() : Stream.empty();
    }

    private static Stream<CatalogEntry> upstream(CatalogEntry entry, CatalogState catalog) {
        return Stream.concat(
                Stream.of(entry),
                entry.inputs().stream()
                        .flatMap(id -> catalog.find(id).stream())
                        .flatMap(input -> upstream(input, catalog)));
    }
}
