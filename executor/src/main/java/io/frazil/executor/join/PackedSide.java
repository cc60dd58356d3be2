package io.frazil.executor.join;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyChains;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;
import java.util.Arrays;

/**
 * A side whose rows are never taken back, and so need not be found one by one. The rows that an epoch brings for a key
 * wait in memory, and are then stored together in <em>packs</em> of a bounded size, which never change. Searching the
 * state, writing a checkpoint and evicting then cost once for each pack, not for each row.
 *
 * <p>A pack's partition is the join key. Its key is the range key that reaches furthest towards the other side's rows,
 * the byte 0, and a stamp that no other pack has. So the packs beyond a cut hold every row that meets the range, and each
 * holds at least one. Its value is the rows: of each, the weight, the lengths of range key and row form, and those two.
 */
final class PackedSide extends KeptRows {
    private static final int PACK_BYTES = 4 << 10;
    private static final int MOST_WAITING_BYTES = 2 << 20;

    private final StoredRow packs;
    private final OrderedCursor writer;
    private final Environment environment;
    private final Upkeep upkeep;
    private final JoinShape.Side side;
    private final KeyChains waiting = new KeyChains();
    private final Bytes record = new Bytes();
    private final Bytes rowForm = new Bytes();
    private final Bytes pack = new Bytes();
    private final Bytes packKey = new Bytes();
    private final Bytes rangeKey = new Bytes();
    private final Bytes otherRangeKey = new Bytes();
    private final ByteReader rows = new ByteReader();
    private final ByteReader row = new ByteReader();
    private int stamps;

    private int nextWaiting;
    private boolean hasPack;
    private long count;
    private int rangeStart;
    private int rangeLength;
    private int rowLength;

    PackedSide(JoinShape.Side side, OrderedState state, Upkeep upkeep, Environment environment) {
        super(side);
        this.side = side;
        this.upkeep = upkeep;
        this.environment = environment;
        packs = new StoredRow(side, state, false);
        writer = state.newCursor();
    }

    @Override
    void add(ArrivingRow arriving, long matches) {
        arriving.writeRowForm(rowForm.clear());
        record.clear().appendSignedVarint(arriving.weight());
        record.appendVarint(arriving.rangeKey().length()).appendVarint(rowForm.length());
        arriving.addTo(waiting, record.append(arriving.rangeKey()).append(rowForm));
        if (waiting.recordBytes() > MOST_WAITING_BYTES) {
            endEpoch();
        }
    }

    @Override
    boolean firstCandidate(ArrivingRow keyed, JoinRow other) {
        otherRangeKey.set(other.rangeKey());
        nextWaiting = keyed.firstIn(waiting);
        hasPack = packs.firstCandidate(keyed, other);
        rows.reset(pack.clear());
        return nextCandidate();
    }

    @Override
    boolean nextCandidate() {
        while (rows.hasRemaining() || readMore()) {
            readRow();
            if (side.comparison().holds(compareRangeKeyWith(otherRangeKey))) {
                return true;
            }
        }
        return false;
    }

    @Override
    long count() {
        return count;
    }

    @Override
    ByteReader row() {
        return row.reset(rows.array(), rangeStart + rangeLength, rowLength);
    }

    @Override
    public Bytes rangeKey() {
        return rangeKey.set(rows.array(), rangeStart, rangeLength);
    }

    @Override
    void endEpoch() {
        for (int key = 0; key < waiting.keyCount(); key++) {
            int link = waiting.first(key, packKey);
            writer.open(packKey);
            while (link != KeyChains.END) {
                link = storePack(link);
                upkeep.step();
            }
        }
        waiting.clear();
    }

    /** Packs the rows of a chain from a link on, and returns the link to those that did not fit. */
    private int storePack(int first) {
        int link = first;
        pack.clear();
        do {
            link = waiting.read(link, rows);
            boolean isFirst = pack.isEmpty();
            pack.append(rows.array(), rows.position(), rows.remaining());
            readRow();
            if (isFirst || side.matchesUpwards() == compareRangeKeyWith(packKey) > 0) {
                packKey.set(rows.array(), rangeStart, rangeLength);
            }
        } while (link != KeyChains.END && pack.length() < PACK_BYTES);
        writer.put(
                packKey.appendByte(StoredRow.BEFORE_ROWS)
                        .appendLong(environment.now())
                        .appendInt(stamps++),
                pack);
        return link;
    }

    /** A pack is copied, because the state may evict it while its rows are being read. */
    private boolean readMore() {
        if (nextWaiting != KeyChains.END) {
            nextWaiting = waiting.read(nextWaiting, rows);
            return true;
        }
        if (!hasPack) {
            return false;
        }
        rows.reset(packs.value(pack));
        hasPack = packs.nextCandidate();
        return true;
    }

    private void readRow() {
        count = rows.readSignedVarint();
        rangeLength = (int) rows.readVarint();
        rowLength = (int) rows.readVarint();
        rangeStart = rows.skip(rangeLength + rowLength);
    }

    private int compareRangeKeyWith(Bytes other) {
        return Arrays.compareUnsigned(
                rows.array(), rangeStart, rangeStart + rangeLength, other.array(), 0, other.length());
    }
}
