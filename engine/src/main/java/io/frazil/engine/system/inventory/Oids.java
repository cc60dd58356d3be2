package io.frazil.engine.system.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.frazil.engine.access.Role;
import java.util.HashSet;
import java.util.Set;

/** The OIDs that PostgreSQL fixes, and those of objects that have no identifier of their own. */
public final class Oids {
    public static final long DATABASE = 5;
    public static final long ADMINISTRATOR = Role.ADMINISTRATOR;
    public static final long PG_CATALOG = 11;
    public static final long PUBLIC = 2200;

    public static final long DEFAULT_COLLATION = 100;
    public static final long C_COLLATION = 950;
    public static final long DEFAULT_TABLESPACE = 1663;
    public static final long INTERNAL_LANGUAGE = 12;
    public static final int UTF8_ENCODING = 6;

    public static final long PG_PROC = 1255;
    public static final long PG_CLASS = 1259;
    public static final long PG_ATTRDEF = 2604;
    public static final long PG_CONSTRAINT = 2606;
    public static final long PG_NAMESPACE = 2615;
    public static final long PG_OPERATOR = 2617;
    public static final long PG_REWRITE = 2618;

    /** Above the identifiers of relations, and below 2^31 because clients read OIDs as integers. */
    private static final long FIRST_DERIVED = 1L << 30;

    private final Set<Long> taken = new HashSet<>();

    Oids() {}

    /** A new OID, which is the same in every inventory unless two identities have one hash. */
    long derive(String identity) {
        long hash = Hashing.murmur3_32_fixed().hashString(identity, UTF_8).padToLong();
        while (!taken.add(hash % FIRST_DERIVED)) {
            hash++;
        }
        return FIRST_DERIVED + hash % FIRST_DERIVED;
    }
}
