package io.frazil.executor.state;

import io.frazil.core.bytes.IntList;

/** A set of entry numbers in the order they were added, which is listed and cleared at a cost that follows its size. */
public final class EntrySet {
    private final IntList members = new IntList();
    private final Flags isMember = new Flags();

    public void add(int entry) {
        if (!isMember.get(entry)) {
            isMember.set(entry);
            members.add(entry);
        }
    }

    public int size() {
        return members.size();
    }

    public int get(int index) {
        return members.get(index);
    }

    /** Removes the last {@code count} members. */
    void removeLast(int count) {
        for (int i = 0; i < count; i++) {
            isMember.clear(members.removeLast());
        }
    }

    public void clear() {
        removeLast(members.size());
    }

    public long memoryBytes() {
        return members.memoryBytes() + isMember.memoryBytes();
    }
}
