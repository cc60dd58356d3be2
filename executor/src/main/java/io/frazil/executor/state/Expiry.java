package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Frees the entries of some states by a time that their keys begin with, at a cost that follows what is freed.
 *
 * <p>A state cannot list its groups, so the group of each new entry is noted in a <em>ledger</em>. The notes of each key
 * group are packed into pages, each stored under the greatest time on it. Once that time has passed, the page's groups
 * are visited.
 */
public final class Expiry {
    private static final int PAGE_BYTES = 1024;

    /** More than the key form of any time or integer takes. */
    private static final int TIME_BYTES = 12;

    private final List<KeyedState> states;
    private final @Nullable OrderedCursor rows;
    private final int kept;
    private final KeyForm form;
    private final LongSupplier now;
    private final OrderedState ledgerState;
    private final KeyGroupIndex ledger;
    private final Bytes never = new Bytes();
    private final Bytes bound = new Bytes();
    private final @Nullable Page[] openPages = new Page[KeyGroups.COUNT];
    /** The pages that have had a note in this epoch. */
    private final List<Page> noted = new ArrayList<>();

    private final Bytes scratch = new Bytes();
    private final Bytes group = new Bytes();
    private final ByteReader reader = new ByteReader();
    private final Cell time = new Cell();
    private int pages;

    private Expiry(
            StateGroup states,
            @Nullable OrderedCursor rows,
            int kept,
            SqlType type,
            StateFactory own,
            LongSupplier now) {
        this.states = List.copyOf(states.members());
        this.rows = rows;
        this.kept = kept;
        this.now = now;
        form = KeyForm.ascending(type);
        form.write(time.setLong(Long.MAX_VALUE), never);
        ledgerState = own.newOrdered();
        ledger = ledgerState.asIndex();
        for (int i = 0; i < this.states.size(); i++) {
            int state = i;
            this.states.get(i).listen((keyGroup, key, entry, mayBeFirst) -> {
                if (rows != null || mayBeFirst) {
                    note(state, keyGroup, key, rows == null ? key : entry);
                }
            });
        }
    }

    /** Frees the groups whose keys begin with a time that has passed. {@code now} gives the epoch's time. */
    public static Expiry ofGroups(StateGroup states, SqlType type, StateFactory own, LongSupplier now) {
        return new Expiry(states, null, 0, type, own, now);
    }

    /** Frees such entries in each partition of one ordered state, except for the last {@code kept}. */
    public static Expiry ofRows(StateGroup state, int kept, SqlType type, StateFactory own, LongSupplier now) {
        return new Expiry(state, ((OrderedState) state.members().get(0)).newCursor(), kept, type, own, now);
    }

    /** Must end each epoch. Frees what is before {@code watermark}. */
    public void release(long watermark, Runnable checkCancelled) {
        for (Page page : noted) {
            store(page);
            page.isNoted = false;
        }
        noted.clear();
        form.write(time.setLong(watermark), bound.clear());
        while (!ledger.firstKey().isEmpty() && ledger.firstKey().compareContent(bound) < 0) {
            ByteReader stored = ledger.firstValue();
            reader.reset(scratch.set(stored.array(), stored.position(), stored.remaining()));
            ledger.removeFirst();
            byte keyGroup = (byte) reader.readByte();
            while (reader.hasRemaining()) {
                visit(keyGroup);
            }
            ledgerState.relieve();
            checkCancelled.run();
        }
    }

    private void note(int state, byte keyGroup, ByteReader key, ByteReader timed) {
        if (!timed.hasRemaining() || !isBefore(timed, never)) {
            return;
        }
        Page page = pageOf(keyGroup);
        byte[] greatest = page.greatest;
        int start = timed.position();
        int length = Math.min(TIME_BYTES, timed.remaining());
        if (Arrays.compareUnsigned(timed.array(), start, start + length, greatest, 0, TIME_BYTES) > 0) {
            Arrays.fill(greatest, (byte) 0);
            System.arraycopy(timed.array(), start, greatest, 0, length);
        }
        page.notes.appendVarint(state).appendVarint(key.remaining());
        page.notes.append(key.array(), key.position(), key.remaining());
        if (page.notes.length() >= PAGE_BYTES) {
            store(page);
            ledgerState.relieve();
        }
    }

    private Page pageOf(byte keyGroup) {
        Page page = openPages[Byte.toUnsignedInt(keyGroup)];
        if (page == null) {
            page = new Page();
            openPages[Byte.toUnsignedInt(keyGroup)] = page;
        }
        if (!page.isNoted) {
            page.isNoted = true;
            noted.add(page);
        }
        if (page.notes.isEmpty()) {
            page.notes.appendByte(keyGroup);
        }
        return page;
    }

    private void store(Page page) {
        if (!page.notes.isEmpty()) {
            group.clear().append(page.greatest).appendLong(now.getAsLong()).appendInt(pages++);
            ledger.put(page.notes.byteAt(0), group, page.notes);
            page.notes.clear();
            Arrays.fill(page.greatest, (byte) 0);
        }
    }

    private void visit(byte keyGroup) {
        KeyedState state = states.get((int) reader.readVarint());
        int length = (int) reader.readVarint();
        group.set(reader.array(), reader.skip(length), length);
        if (rows == null) {
            state.removeGroup(group, keyGroup);
            return;
        }
        boolean found = rows.open(group, keyGroup).lower(bound);
        for (int passed = 0; found; passed++, found = rows.previous()) {
            if (passed >= kept) {
                rows.remove();
                ((OrderedState) state).relieve();
            }
        }
    }

    private static boolean isBefore(ByteReader key, Bytes limit) {
        int start = key.position();
        return Arrays.compareUnsigned(key.array(), start, start + key.remaining(), limit.array(), 0, limit.length())
                < 0;
    }

    /** A page that is being filled. Its notes follow their key group. */
    private static final class Page {
        final Bytes notes = new Bytes();
        final byte[] greatest = new byte[TIME_BYTES];
        boolean isNoted;
    }
}
