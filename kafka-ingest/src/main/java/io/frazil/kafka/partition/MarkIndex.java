package io.frazil.kafka.partition;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The marks of a partition. Those of the active segment, and of the closed one last used, are in memory. Thread-safe. */
final class MarkIndex {
    private static final int VERSION = 1;
    private static final int SPACING_BYTES = 16 << 10;

    private final Storage storage;
    private final Path folder;
    private final List<Mark> segmentStarts;
    private List<Mark> active = new ArrayList<>();
    private List<Mark> closed = List.of();

    /** Starts with an empty active segment, at the last of {@code segmentStarts}. */
    MarkIndex(Storage storage, Path folder, List<Mark> segmentStarts) {
        this.storage = storage;
        this.folder = folder;
        this.segmentStarts = new ArrayList<>(segmentStarts);
        active.add(segmentStarts.get(segmentStarts.size() - 1));
    }

    synchronized Mark first() {
        return segmentStarts.get(0);
    }

    synchronized Mark activeStart() {
        return active.get(0);
    }

    /** Takes the point after a new entry, and keeps it if it is far enough from the last mark. */
    synchronized void offer(Mark mark) {
        Mark last = active.get(active.size() - 1);
        if (Math.max(mark.position() - last.position(), mark.plainBytes() - last.plainBytes()) >= SPACING_BYTES) {
            active.add(mark);
        }
    }

    /** The last mark that is {@code early}, or the first of all if none is. */
    synchronized Mark last(Predicate<Mark> early) {
        List<Mark> marks = marksOf(Mark.lastOf(segmentStarts, early));
        return marks.get(Mark.lastOf(marks, early));
    }

    /** The mark after {@link #last}, or {@code end} if that comes first. */
    synchronized Mark next(Predicate<Mark> early, Mark end) {
        int segment = Mark.lastOf(segmentStarts, early);
        List<Mark> marks = marksOf(segment);
        int index = Mark.lastOf(marks, early) + 1;
        Mark next = end;
        if (index < marks.size()) {
            next = marks.get(index);
        } else if (segment + 1 < segmentStarts.size()) {
            next = segmentStarts.get(segment + 1);
        }
        return next.position() < end.position() ? next : end;
    }

    /** Stores the active segment's marks and starts a new segment at {@code end}. Only the writer calls this. */
    List<Mark> closeSegment(Mark end) {
        Bytes content = new Bytes();
        synchronized (this) {
            Mark.writeAll(active, content);
        }
        storage.writeFile(fileOf(activeStart()), VERSION, content.toArray());
        synchronized (this) {
            closed = active;
            active = new ArrayList<>(List.of(end));
            segmentStarts.add(end);
            return List.copyOf(segmentStarts);
        }
    }

    /** Forgets the segments before the last that starts {@code early}, and returns the files of their marks. */
    synchronized List<Path> dropBefore(Predicate<Mark> early) {
        List<Mark> dropped = segmentStarts.subList(0, Mark.lastOf(segmentStarts, early));
        List<Path> files = dropped.stream().map(this::fileOf).toList();
        dropped.clear();
        return files;
    }

    private List<Mark> marksOf(int segment) {
        if (segment == segmentStarts.size() - 1) {
            return active;
        }
        Mark start = segmentStarts.get(segment);
        if (closed.isEmpty() || !closed.get(0).equals(start)) {
            Path file = fileOf(start);
            byte[] content = storage.readFile(file, VERSION).orElseThrow(() -> Storage.damaged(file, "it is missing"));
            closed = Mark.readAll(new ByteReader().reset(content, 0, content.length));
        }
        return closed;
    }

    private Path fileOf(Mark segmentStart) {
        return folder.resolve(String.format(Locale.ROOT, "%019d.index", segmentStart.position()));
    }
}
