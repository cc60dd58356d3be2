package io.frazil.kafka.cdc;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.Quotes;
import io.frazil.core.option.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * What a {@code postgres-cdc} source reads. The names of its components are a file format.
 *
 * @param ownsSlot whether Frazil makes the slot, and so drops it with the source
 * @param ownsPublication the same for the publication
 */
public record CaptureDefinition(
        Options options, String slot, String publication, boolean ownsSlot, boolean ownsPublication) {
    private static final String CONNECTOR = "postgres-cdc";
    private static final String SCHEMA = "schema.name";
    private static final String SLOT = "slot.name";
    private static final String PUBLICATION = "publication.name";
    private static final String MAY_PUBLISH = "publication.create.enable";
    private static final String TRANSACTIONAL = "transactional";

    /** Whether these are the options of such a source. */
    public static boolean isWanted(Options options) {
        return options.text("connector").filter(CONNECTOR::equalsIgnoreCase).isPresent();
    }

    /** Checks the options and then the origin, where it changes nothing. It blocks. */
    public static CaptureDefinition of(Options options) {
        List<String> known = new ArrayList<>(Endpoint.OPTIONS);
        known.addAll(List.of("connector", SCHEMA, SLOT, PUBLICATION, MAY_PUBLISH, TRANSACTIONAL));
        options.check(known, List.of("auto.schema.change"));
        if (!options.flag(TRANSACTIONAL).orElse(true)) {
            throw SqlException.unsupported("applying a part of a transaction (transactional = 'false')");
        }
        String ownName = "frazil_" + UUID.randomUUID().toString().replace("-", "");
        String slot = name(options, SLOT, ownName);
        String publication = name(options, PUBLICATION, ownName);
        boolean mayPublish = options.flag(MAY_PUBLISH).orElse(true);
        try (Origin origin = new Origin(new Endpoint(options))) {
            origin.checkCanReplicate();
            boolean hasSlot = origin.slot(slot).map(Slot::checkedFree).isPresent();
            boolean hasPublication = new Publication(publication, origin).exists(!mayPublish);
            return new CaptureDefinition(options, slot, publication, !hasSlot, !hasPublication);
        }
    }

    /** PostgreSQL asks this of a slot's name, and Debezium of a publication's, which it does not quote. */
    private static String name(Options options, String key, String otherwise) {
        String name = options.text(key).orElse(otherwise);
        if (!name.matches("[a-z0-9_]{1,63}")) {
            throw options.invalid(key, "at most 63 lower-case letters, digits and underscores");
        }
        return name;
    }

    /** Asks the origin about a table, whose name is taken to be in {@code schema.name} unless it has a schema. */
    public OriginTable describe(String table) {
        try (Origin origin = connect()) {
            return OriginTable.find(options.text(SCHEMA).orElse("public"), table, origin);
        }
    }

    /** Whether both name the same slot of the same server. */
    public boolean sharesSlotWith(CaptureDefinition other) {
        return slot.equals(other.slot)
                && endpoint().address().equals(other.endpoint().address());
    }

    /** The statements that remove what Frazil has made at the origin. */
    public List<String> cleanUp() {
        List<String> statements = new ArrayList<>();
        if (ownsSlot) {
            statements.add("SELECT pg_drop_replication_slot('" + slot + "')");
        }
        if (ownsPublication) {
            statements.add("DROP PUBLICATION " + Quotes.identifier(publication));
        }
        return statements;
    }

    /** Throws unless the origin can be reached now. */
    public void checkReachable() {
        connect().close();
    }

    /** The same source, which owns its slot and its publication only as far as these allow. */
    CaptureDefinition owning(boolean slotToo, boolean publicationToo) {
        return new CaptureDefinition(
                options, slot, publication, ownsSlot && slotToo, ownsPublication && publicationToo);
    }

    CaptureDefinition owningWhatItNamed() {
        return owning(options.text(SLOT).isEmpty(), options.text(PUBLICATION).isEmpty());
    }

    boolean mayPublish() {
        return options.flag(MAY_PUBLISH).orElse(true);
    }

    Endpoint endpoint() {
        return new Endpoint(options);
    }

    Origin connect() {
        return new Origin(endpoint());
    }
}
