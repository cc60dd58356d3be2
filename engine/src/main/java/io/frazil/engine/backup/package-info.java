/**
 * Backups, and making a restored one agree with the world that went on without it.
 *
 * <p>A backup is the data folder as a crash at one instant would leave it, so recovery alone restores it and no part of
 * the engine has to describe its files. {@link io.frazil.engine.backup.FolderImage} takes that instant and writes it as
 * a zip stream, which a {@link io.frazil.engine.backup.BackupPlace} stores in checksummed parts.
 *
 * <p>What Frazil has written outside the folder may be newer than the backup. {@link
 * io.frazil.engine.backup.Reconciliation} runs between recovery and the first new epoch, while no sink has started,
 * and settles that for each archive and sink.
 */
package io.frazil.engine.backup;
