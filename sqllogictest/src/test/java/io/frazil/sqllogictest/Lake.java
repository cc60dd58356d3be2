package io.frazil.sqllogictest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Files;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Reads a data folder's Iceberg tables as another engine would: with SQLite and Iceberg's own code, and none of Frazil's. */
public final class Lake {
    private Lake() {}

    public static Table table(Path dataFolder, String name) throws SQLException {
        String url = "jdbc:sqlite:" + dataFolder.resolve("warehouse/catalog.db");
        try (Client catalog = new Client(DriverManager.getConnection(url));
                var query = catalog.connection()
                        .prepareStatement("SELECT metadata_location FROM iceberg_tables WHERE table_name = ?")) {
            query.setString(1, name);
            try (var found = query.executeQuery()) {
                return new BaseTable(
                        new StaticTableOperations(found.getString(1), new LocalReads()), name, report -> {});
            }
        }
    }

    static List<Long> ids(Table table, Snapshot snapshot) throws IOException {
        List<Long> ids = new ArrayList<>();
        try (CloseableIterable<Record> rows = IcebergGenerics.read(table)
                .useSnapshot(snapshot.snapshotId())
                .select("id")
                .build()) {
            rows.forEach(row -> ids.add((Long) row.getField("id")));
        }
        return ids.stream().sorted().toList();
    }

    static final class LocalReads implements FileIO {
        private static final long serialVersionUID = 1;

        @Override
        public InputFile newInputFile(String location) {
            return Files.localInput(location);
        }

        @Override
        public OutputFile newOutputFile(String location) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void deleteFile(String location) {
            throw new UnsupportedOperationException();
        }
    }
}
