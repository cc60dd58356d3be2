package io.frazil.engine.system.inventory;

import static java.util.Objects.requireNonNull;

import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.system.inventory.ListedRelation.Kind;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The relations of one catalog, with the indexes, constraints, defaults and rules that belong to them. */
public final class Relations {
    /** PostgreSQL's own tables have OIDs below this, and its views above. */
    private static final long FIRST_SYSTEM_VIEW = 10_000;

    /** The default or generating expression of a column. */
    public record Default(long oid, Attribute attribute) {}

    /** In PostgreSQL a view's query is a rule, and it is the rule that depends on other relations. */
    public record Rule(long oid, ListedRelation view) {}

    private final Oids oids = new Oids();
    private final Map<Long, ListedRelation> relations = new LinkedHashMap<>();
    private final Map<Long, ListedIndex> indexes = new LinkedHashMap<>();
    private final Map<Long, Constraint> constraints = new LinkedHashMap<>();
    private final Map<List<String>, ListedRelation> byName = new HashMap<>();
    private final Set<Long> indexed = new HashSet<>();
    private final List<Default> defaults = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();
    private final List<ListedSequence> sequences = new ArrayList<>();

    Relations(List<CatalogEntry> entries, List<NamedObject> schemas) {
        Map<String, NamedObject> schemaByName = new HashMap<>();
        schemas.forEach(schema -> schemaByName.put(schema.name(), schema));
        for (CatalogEntry entry : entries) {
            NamedObject schema = requireNonNull(schemaByName.get(entry.schema()));
            if (entry.body() instanceof Body.Index) {
                continue;
            }
            ListedRelation relation =
                    new ListedRelation(entry.id(), schema, entry.name(), kindOf(entry, schema), entry, entry.layout());
            add(relation);
            if (!relation.isSystem()) {
                addParts(relation);
            }
        }
        for (CatalogEntry entry : entries) {
            if (entry.body() instanceof Body.Index index) {
                addDeclaredIndex(entry, index);
            }
        }
        // Last, since a relation that has the name of a column's sequence keeps that name.
        for (ListedRelation relation : List.copyOf(relations.values())) {
            relation.layout().numbered().forEach(column -> addSequence(relation.attributeAt(column)));
        }
    }

    private static Kind kindOf(CatalogEntry entry, NamedObject schema) {
        return switch (entry.kind()) {
            case TABLE -> Kind.TABLE;
            case SOURCE -> Kind.SOURCE;
            case SINK -> Kind.SINK;
            case MATERIALIZED_VIEW -> Kind.MATERIALIZED_VIEW;
            case VIEW -> Kind.VIEW;
            case INDEX -> Kind.INDEX;
            case SEQUENCE -> Kind.SEQUENCE;
            case SYSTEM -> schema.oid() == Oids.PG_CATALOG && entry.id() < FIRST_SYSTEM_VIEW ? Kind.TABLE : Kind.VIEW;
        };
    }

    private void add(ListedRelation relation) {
        relations.put(relation.oid(), relation);
        byName.putIfAbsent(List.of(relation.schema().name(), relation.name()), relation);
    }

    private void addParts(ListedRelation relation) {
        Layout layout = relation.layout();
        if (layout.keyName() != null) {
            addPrimaryKey(relation, layout.keyName());
        }
        for (Layout.Check check : layout.checks()) {
            long oid = oids.derive("check " + relation.oid() + " " + check.name());
            constraints.put(oid, Constraint.ofCheck(oid, check, relation));
        }
        for (Attribute attribute : relation.attributes()) {
            if (attribute.expression() != null) {
                defaults.add(
                        new Default(oids.derive("default " + relation.oid() + " " + attribute.number()), attribute));
            }
        }
        if (relation.hasQuery()) {
            rules.add(new Rule(oids.derive("rule " + relation.oid()), relation));
        }
    }

    private void addPrimaryKey(ListedRelation table, String name) {
        List<Attribute> key =
                table.layout().key().stream().map(table::attributeAt).toList();
        long indexOid = oids.derive("key index " + table.oid());
        ListedRelation relation =
                new ListedRelation(indexOid, table.schema(), name, Kind.INDEX, table.entry(), layoutOf(key));
        List<ListedIndex.Key> keys = key.stream()
                .map(attribute -> new ListedIndex.Key(attribute, false, false))
                .toList();
        addIndex(new ListedIndex(relation, table, keys, List.of(), Body.Uniqueness.PRIMARY_KEY));
        long oid = oids.derive("key " + table.oid());
        constraints.put(oid, new Constraint(oid, name, Constraint.Kind.PRIMARY_KEY, table, key, indexOid, null));
    }

    private void addDeclaredIndex(CatalogEntry entry, Body.Index index) {
        ListedRelation table = requireNonNull(relations.get(index.scan().relation()));
        List<ListedIndex.Key> keys = index.order().stream()
                .map(key -> new ListedIndex.Key(table.attributeAt(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        List<Attribute> included =
                index.included().stream().map(table::attributeAt).toList();
        Layout layout = layoutOf(Stream.concat(keys.stream().map(ListedIndex.Key::attribute), included.stream())
                .toList());
        addIndex(new ListedIndex(
                new ListedRelation(entry.id(), table.schema(), entry.name(), Kind.INDEX, entry, layout),
                table,
                keys,
                included,
                index.uniqueness()));
        if (index.uniqueness().isConstraint()) {
            long oid = oids.derive("key " + entry.id());
            Constraint.Kind kind = index.uniqueness() == Body.Uniqueness.PRIMARY_KEY
                    ? Constraint.Kind.PRIMARY_KEY
                    : Constraint.Kind.UNIQUE;
            constraints.put(
                    oid,
                    new Constraint(
                            oid,
                            entry.name(),
                            kind,
                            table,
                            keys.stream().map(ListedIndex.Key::attribute).toList(),
                            entry.id(),
                            null));
        }
    }

    private void addSequence(Attribute numbered) {
        ListedRelation holder = numbered.relation();
        Sequence sequence = requireNonNull(numbered.definition().sequence());
        if (holder.entry().body() instanceof Body.FreeSequence free) {
            Attribute owner = holder.entry().dependencies().stream()
                    .flatMap(table -> find(table).stream())
                    .filter(table -> table.layout().visible().contains(free.ownerColumn()))
                    .map(table -> table.attributeAt(free.ownerColumn()))
                    .findFirst()
                    .orElse(null);
            sequences.add(new ListedSequence(holder, sequence, numbered.type(), owner));
            return;
        }
        ListedRelation relation = new ListedRelation(
                oids.derive("sequence " + holder.oid() + " " + numbered.number()),
                holder.schema(),
                sequence.name(),
                Kind.SEQUENCE,
                holder.entry(),
                Layout.of(List.of(new Field("last_value", numbered.type())), List.of()));
        add(relation);
        sequences.add(new ListedSequence(relation, sequence, numbered.type(), numbered));
    }

    private void addIndex(ListedIndex index) {
        add(index.relation());
        indexes.put(index.relation().oid(), index);
        indexed.add(index.table().oid());
    }

    private static Layout layoutOf(List<Attribute> attributes) {
        return Layout.of(
                attributes.stream()
                        .map(attribute -> attribute.definition().field())
                        .toList(),
                List.of());
    }

    public Stream<ListedRelation> all() {
        return relations.values().stream();
    }

    public Stream<Attribute> attributes() {
        return all().flatMap(relation -> relation.attributes().stream());
    }

    public Stream<ListedIndex> indexes() {
        return indexes.values().stream();
    }

    public Stream<Constraint> constraints() {
        return constraints.values().stream();
    }

    public Stream<Default> defaults() {
        return defaults.stream();
    }

    public Stream<ListedSequence> sequences() {
        return sequences.stream();
    }

    public Stream<Rule> rules() {
        return rules.stream();
    }

    public Optional<ListedRelation> find(long oid) {
        return Optional.ofNullable(relations.get(oid));
    }

    public Optional<ListedRelation> find(String schema, String name) {
        return Optional.ofNullable(byName.get(List.of(schema, name)));
    }

    public Optional<ListedIndex> index(long oid) {
        return Optional.ofNullable(indexes.get(oid));
    }

    public Optional<Constraint> constraint(long oid) {
        return Optional.ofNullable(constraints.get(oid));
    }

    public boolean hasIndex(ListedRelation table) {
        return indexed.contains(table.oid());
    }
}
