package io.frazil.engine.system.inventory;

import java.util.List;
import java.util.Optional;

/** An object of which an OID and a name are all there is to say, such as a schema or a role. */
public record NamedObject(long oid, String name) {
    public static Optional<NamedObject> find(List<NamedObject> objects, long oid) {
        return objects.stream().filter(object -> object.oid == oid).findFirst();
    }

    public static Optional<NamedObject> find(List<NamedObject> objects, String name) {
        return objects.stream().filter(object -> object.name.equals(name)).findFirst();
    }
}
