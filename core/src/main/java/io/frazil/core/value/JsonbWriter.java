package io.frazil.core.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Jsonb.Kind;
import java.io.IOException;
import java.util.Arrays;

/**
 * A reusable builder of one {@link Jsonb} value at a time: {@link #reset}, add the value, then {@link #finish}.
 *
 * <p>Inside an object, add a string for each key and then its value. Keys may come in any order, and of equal keys the
 * last is kept. Strings must be valid text values.
 */
public final class JsonbWriter {
    private final Bytes buffer = new Bytes();
    private final Bytes scratch = new Bytes();
    private final Decimal number = new Decimal();
    private final Jsonb view = new Jsonb();

    /** Where each child of the open containers begins in {@link #buffer}. */
    private int[] starts = new int[16];

    private int children;

    /** The index of the first child of each open container. The child before it is the container itself. */
    private int[] firstChildren = new int[4];

    private int open;

    /** The children of the container being closed, in their stored order. */
    private int[] order = new int[16];

    private int[] merged = new int[16];

    public JsonbWriter reset() {
        buffer.clear();
        children = 0;
        open = 0;
        return this;
    }

    /** Appends the stored form of the value. */
    public void finish(Bytes out) {
        if (open != 0 || children != 1) {
            throw new IllegalStateException("not exactly one complete JSON value");
        }
        out.append(buffer);
    }

    public JsonbWriter addNull() {
        begin(Kind.NULL);
        return this;
    }

    public JsonbWriter addBoolean(boolean value) {
        begin(Kind.BOOLEAN).appendByte(value ? 1 : 0);
        return this;
    }

    /** Adds a number, which must be finite. */
    public JsonbWriter addNumber(Decimal value) {
        value.write(begin(Kind.NUMBER));
        return this;
    }

    public JsonbWriter addNumber(long value) {
        return addNumber(number.set(value));
    }

    public JsonbWriter addString(Bytes text) {
        return addString(text.array(), 0, text.length());
    }

    public JsonbWriter addString(byte[] text, int offset, int length) {
        begin(Kind.STRING).append(text, offset, length);
        return this;
    }

    /** Adds a copy of a whole value. */
    public JsonbWriter add(Jsonb value) {
        requireDepth(open + value.depth());
        markChild();
        value.write(buffer);
        return this;
    }

    /** Adds a copy of an element of an array, or of a pair of an object. */
    public JsonbWriter addChild(Jsonb container, int index) {
        if (container.isObject()) {
            add(container.key(index, view));
        }
        return add(container.value(index, view));
    }

    /** Adds the value that begins at the parser's current token, and leaves the parser on its last token. */
    public JsonbWriter add(JsonParser parser) throws IOException {
        int outer = open;
        addToken(parser.currentToken(), parser);
        while (open > outer) {
            addToken(parser.nextToken(), parser);
        }
        return this;
    }

    public JsonbWriter startArray() {
        return start(false);
    }

    public JsonbWriter startObject() {
        return start(true);
    }

    /** Starts an object, or else an array. */
    public JsonbWriter start(boolean object) {
        return openContainer(object ? Kind.OBJECT : Kind.ARRAY);
    }

    /** Ends the innermost open array or object. */
    public JsonbWriter end() {
        int first = firstChildren[--open];
        starts[children] = buffer.length();
        if (order.length < children) {
            order = new int[starts.length];
            merged = new int[starts.length];
        }
        int count = buffer.byteAt(starts[first - 1]) == Kind.OBJECT.tag() ? orderPairs(first) : orderElements(first);
        int length = 0;
        int depth = 1;
        for (int i = 0; i < count; i++) {
            length += length(order[i]);
            depth = Math.max(
                    depth,
                    1
                            + view.reset(buffer.array(), starts[order[i]], length(order[i]))
                                    .depth());
        }
        int width = length < 1 << 8 ? 1 : length < 1 << 16 ? 2 : 4;
        scratch.clear().appendShort((depth << Jsonb.WIDTH_BITS) | width);
        appendSlot(count, width);
        int childEnd = 0;
        for (int i = 0; i < count; i++) {
            childEnd += length(order[i]);
            appendSlot(childEnd, width);
        }
        for (int i = 0; i < count; i++) {
            scratch.append(buffer.array(), starts[order[i]], length(order[i]));
        }
        buffer.truncate(starts[first]);
        buffer.append(scratch);
        children = first;
        return this;
    }

    public static SqlException tooDeep() {
        return new SqlException(
                SqlState.STATEMENT_TOO_COMPLEX,
                "JSON is nested deeper than the limit of " + Jsonb.MAX_DEPTH + " levels");
    }

    private void addToken(JsonToken token, JsonParser parser) throws IOException {
        switch (token) {
            case START_OBJECT -> startObject();
            case START_ARRAY -> startArray();
            case END_OBJECT, END_ARRAY -> end();
            case FIELD_NAME, VALUE_STRING -> appendText(parser, begin(Kind.STRING));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                appendText(parser, scratch.clear());
                if (number.parse(scratch.array(), 0, scratch.length()).isFinite()) {
                    addNumber(number);
                } else {
                    addString(scratch);
                }
            }
            case VALUE_TRUE, VALUE_FALSE -> addBoolean(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> addNull();
            default -> throw new IllegalArgumentException(token + " is not part of JSON text");
        }
    }

    private static void appendText(JsonParser parser, Bytes out) throws IOException {
        Utf8.encode(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength(), out);
    }

    private JsonbWriter openContainer(Kind kind) {
        requireDepth(open + 1);
        begin(kind);
        if (open == firstChildren.length) {
            firstChildren = Arrays.copyOf(firstChildren, 2 * open);
        }
        firstChildren[open++] = children;
        return this;
    }

    private Bytes begin(Kind kind) {
        markChild();
        return buffer.appendByte(kind.tag());
    }

    private void markChild() {
        if (children + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[children++] = buffer.length();
    }

    private static void requireDepth(int depth) {
        if (depth > Jsonb.MAX_DEPTH) {
            throw tooDeep();
        }
    }

    private int length(int child) {
        return starts[child + 1] - starts[child];
    }

    private void appendSlot(int value, int width) {
        for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) {
            scratch.appendByte(value >> shift);
        }
    }

    private int orderElements(int first) {
        for (int child = first; child < children; child++) {
            order[child - first] = child;
        }
        return children - first;
    }

    private int orderPairs(int first) {
        int pairs = (children - first) / 2;
        for (int i = 0; i < pairs; i++) {
            order[i] = first + 2 * i;
        }
        sortKeys(0, pairs);
        int count = 0;
        for (int i = 0; i < pairs; i++) {
            if (i + 1 == pairs || compareKeys(order[i], order[i + 1]) != 0) {
                merged[count++] = order[i];
                merged[count++] = order[i] + 1;
            }
        }
        System.arraycopy(merged, 0, order, 0, count);
        return count;
    }

    /** A stable merge sort, because the JDK sorts with a comparator only what is boxed. */
    private void sortKeys(int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sortKeys(from, middle);
        sortKeys(middle, to);
        int left = from;
        int right = middle;
        for (int i = from; i < to; i++) {
            boolean takeLeft = right == to || (left < middle && compareKeys(order[left], order[right]) <= 0);
            merged[i] = takeLeft ? order[left++] : order[right++];
        }
        System.arraycopy(merged, from, order, from, to - from);
    }

    private int compareKeys(int left, int right) {
        byte[] array = buffer.array();
        return Jsonb.compareKeys(array, starts[left], starts[left + 1], array, starts[right], starts[right + 1]);
    }
}
