package io.frazil.engine.system.inventory;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.Acl;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.sql.catalog.Privilege;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The roles as the system catalogs list them, and privileges in the text form of {@code aclitem}. */
public final class ListedRoles {
    private static final String NAME = "(\\w*+|\"(?:[^\"]|\"\")*+\")";
    private static final Pattern ITEM = Pattern.compile(NAME + "=([A-Za-z*]*+)/" + NAME);

    private final Access access;
    private final List<Role> all;

    /** A session that is the administrator's under another name sees that name as a role too. */
    ListedRoles(Access access, SessionFacts session) {
        this.access = access;
        all = new ArrayList<>(access.roles());
        if (session.authority().rights().role() == Role.ADMINISTRATOR
                && access.findRole(session.user()).isEmpty()) {
            all.add(Role.of(new Oids().derive("role " + session.user()), session.user())
                    .withAttributes(access.role(Role.ADMINISTRATOR).attributes()));
        }
    }

    public List<Role> all() {
        return all;
    }

    public List<NamedObject> named() {
        return all.stream().map(role -> new NamedObject(role.id(), role.name())).toList();
    }

    /** The role whose rights a listed one has. */
    public long actual(long oid) {
        return access.findRole(oid).isEmpty() && all.stream().anyMatch(role -> role.id() == oid)
                ? Role.ADMINISTRATOR
                : oid;
    }

    public String nameOf(long role) {
        return role == Role.PUBLIC
                ? "PUBLIC"
                : access.findRole(role).map(Role::name).orElse(Long.toString(role));
    }

    public long ownerOf(Securable object) {
        return access.acl(object).owner();
    }

    /** The {@code aclitem}s of an object, or null if it has its first privileges still. */
    public @Nullable List<String> itemsOf(Securable object) {
        Acl acl = access.acl(object);
        if (!acl.explicit()) {
            return null;
        }
        return acl.grants().stream()
                .collect(groupingBy(
                        grant -> List.of(grant.grantee(), grant.grantor()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(this::item)
                .toList();
    }

    private String item(List<Acl.Grant> grants) {
        String letters = grants.stream()
                .sorted(Comparator.comparing(Acl.Grant::privilege))
                .map(grant -> grant.privilege().letter() + (grant.grantable() ? "*" : ""))
                .collect(joining());
        return quoted(grants.get(0).grantee()) + "=" + letters + "/"
                + quoted(grants.get(0).grantor());
    }

    private String quoted(long role) {
        String name = role == Role.PUBLIC ? "" : nameOf(role);
        return name.matches("\\w*") ? name : Quotes.identifier(name);
    }

    /** The grants that an {@code aclitem} stands for. */
    public List<Acl.Grant> grantsIn(String item) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid aclitem: \"" + item + "\"");
        }
        String letters = parts.group(2);
        return Arrays.stream(Privilege.values())
                .filter(privilege -> letters.indexOf(privilege.letter()) >= 0)
                .map(privilege -> new Acl.Grant(
                        idOf(parts.group(1)),
                        idOf(parts.group(3)),
                        privilege,
                        letters.contains(privilege.letter() + "*")))
                .toList();
    }

    private long idOf(String quoted) {
        String name = quoted.startsWith("\"")
                ? quoted.substring(1, quoted.length() - 1).replace("\"\"", "\"")
                : quoted;
        return name.isEmpty() ? Role.PUBLIC : access.role(name).id();
    }
}
