package io.frazil.engine.system.inventory;

/**
 * A row of {@code pg_type}.
 *
 * @param category PostgreSQL's letter for its group of types
 * @param element the type of the elements of an array or vector, or else 0
 * @param array its array type, or 0
 * @param codePrefix what the names of its input and output functions start with
 */
public record ListedType(
        long oid,
        String name,
        String displayName,
        int length,
        String category,
        long element,
        long array,
        long collation,
        String codePrefix) {

    public boolean isArray() {
        return name.startsWith("_");
    }

    public boolean isPseudo() {
        return category.equals("P") || category.equals("X");
    }

    public boolean isByValue() {
        return length > 0 && length <= Long.BYTES;
    }

    /** Its {@code typalign}. */
    public String alignment() {
        return switch (length) {
            case 1, 64, -2 -> "c";
            case 2 -> "s";
            case 8, 16 -> "d";
            default -> "i";
        };
    }

    /** Its {@code typstorage}. */
    public String storage() {
        if (length != -1) {
            return "p";
        }
        return category.equals("N") ? "m" : "x";
    }
}
