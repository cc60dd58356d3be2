package io.frazil.iceberg;

import io.frazil.iceberg.commit.UnsettledFiles;
import io.frazil.log.Storage;
import io.frazil.log.spool.Spool;
import java.nio.file.Path;

/**
 * What a sink keeps on the local disk, as its writer borrows it.
 *
 * @param index a folder for the key index of an upsert sink
 */
record SinkFiles(Storage storage, Spool spool, UnsettledFiles unsettled, Path index) {}
