package io.frazil.iceberg.catalog;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** The embedded catalog's SQLite database, which is the one file of a warehouse that changes once it is written. */
public final class CatalogFile {
    public static final String NAME = "catalog.db";

    private CatalogFile() {}

    /** Whether a name in the warehouse's folder is that of the database, or of a file that SQLite keeps beside it. */
    public static boolean isPart(String name) {
        return name.equals(NAME) || name.startsWith(NAME + "-");
    }

    /** Writes the database, as of its last commit, to a new file. Others may be using it. */
    public static void copy(Path warehouse, Path target) throws IOException {
        try (Connection connection = DriverManager.getConnection(
                        JdbcAddress.sqlite(warehouse.resolve(NAME)).url());
                PreparedStatement copy = connection.prepareStatement("VACUUM INTO ?")) {
            copy.setString(1, target.toString());
            copy.execute();
        } catch (SQLException e) {
            throw new IOException("could not copy the catalog in " + warehouse + ": " + e.getMessage(), e);
        }
    }
}
